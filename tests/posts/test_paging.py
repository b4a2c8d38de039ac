import pytest

from tests.support.reading import all_ids, ids_of, pages_of, texts
from yolonews.core import clock

ROUTES = [
    "posts/?sort=latest&",
    "users/alice/posts/?",
    "tags/redis/posts/?",
    "domains/example.org/posts/?",
    "me/upvoted/?",
    "feed/?",
]


def submit_many(person, numbers):
    return [
        person.submit(f"Number {n}", url=f"https://www.example.org/{n}", tags=["redis"])
        for n in numbers
    ]


@pytest.mark.parametrize("route", ROUTES)
def test_posts_of_the_same_instant_are_each_listed_once(alice, route):
    with clock.at(clock.now()):
        posts = submit_many(alice, range(12))  # past 9, where ids stop sorting as text

    for limit in (1, 5):
        assert sorted(all_ids(alice, f"{route}limit={limit}")) == ids_of(posts)


@pytest.mark.parametrize("route", ROUTES)
def test_arrivals_and_deletions_between_pages_repeat_and_skip_nothing(alice, route):
    posts, seen = submit_many(alice, range(6)), []

    for n, page in enumerate(pages_of(alice, f"{route}limit=2")):
        seen += ids_of(page)
        submit_many(alice, [100 + n])
        alice.api("DELETE", f"posts/{seen[-1]}/")

    assert seen == ids_of(posts)[::-1]


def test_a_full_last_page_has_no_next(alice):
    submit_many(alice, range(4))

    assert [len(page) for page in pages_of(alice, "posts/?limit=2")] == [2, 2]


def test_pages_show_thirty_posts_and_link_to_the_rest(alice, visitor):
    submit_many(alice, range(31))

    for path in ("/", "/latest", "/users/alice", "/tags/REDIS", "/domains/www.example.org"):
        first = visitor.page(path)
        second = visitor.page(first.css_first("[rel=next]").attributes["href"])
        assert (len(first.css(".post")), texts(second, ".title")) == (30, ["Number 0"]), path
        assert not second.css("[rel=next]")


def test_every_empty_list_says_what_to_do_next(alice):
    paths = ["/", "/latest", "/timeline", "/comments", "/saved", "/downvoted", "/dashboard"]

    for path in [*paths, "/tags", "/tags/none", "/domains/example.org", "/users/alice"]:
        assert alice.page(path).css(".empty a"), path


def test_tags_are_listed_by_use(alice):
    alice.submit(tags=["lua", "redis"]), alice.submit(tags=["redis"])

    assert alice.results("tags/") == [
        {"tag": "redis", "post_count": 2},
        {"tag": "lua", "post_count": 1},
    ]
