"""Finding one's way in long threads and in lists."""

from datetime import UTC, datetime

import pytest

from posts.comments import outline
from posts.tags.models import Tag
from tests.support.people import Person
from tests.support.reading import all_ids, route_of, texts
from yolonews.core import clock


def chain(person, post, length):
    made = [person.comment(post, "Level 0")]
    for level in range(1, length):
        made.append(person.comment(post, f"Level {level}", made[-1]))
    return made


def ways(page, comment):
    links = page.css(f"#c{comment['id']} > details > .ways a")
    return {a.attributes["class"]: a.attributes["href"] for a in links}


@pytest.mark.parametrize("limit", [1, 2, 100])
def test_a_thread_has_three_orders_on_pages_of_any_size(alice, bob, limit):
    post = alice.submit()
    a, b, c = (alice.comment(post, text) for text in "abc")
    a1, a2 = (alice.comment(post, text, a) for text in ("a1", "a2"))
    bob.api("PUT", f"comments/{b['id']}/vote/", {"value": 1})

    for order, expected in {
        "best": [b, a, a1, a2, c],
        "newest": [c, b, a, a2, a1],
        "oldest": [a, a1, a2, b, c],
    }.items():
        found = all_ids(bob, f"posts/{post['id']}/comments/?sort={order}&limit={limit}")
        assert found == [each["id"] for each in expected], order


def test_the_order_is_remembered_for_that_browser_alone(alice, visitor):
    first, second = alice.submit("One"), alice.submit("Two")
    alice.comment(second, "Early"), alice.comment(second, "Late")

    visitor.page(f"/posts/{first['id']}/-/order/newest")

    assert texts(Person().page(second["path"]), ".comment .prose") == ["Early", "Late"]
    assert texts(visitor.page(second["path"]), ".comment .prose") == ["Late", "Early"]


def test_a_comment_leads_to_its_parent_its_root_and_the_next_branch(alice, visitor):
    made, other = chain(alice, post := alice.submit(), 8), alice.comment(post)

    page = visitor.page(post["path"])

    assert ways(page, made[7]) == {
        "to-root": f"#c{made[0]['id']}",
        "to-parent": f"#c{made[6]['id']}",
        "to-next": f"#c{other['id']}",
    }
    assert ways(page, other) == {}
    assert "to alice" in page.css_first(f"#c{made[7]['id']} .byline").text()


def test_branches_fold_on_a_long_page(alice, visitor, monkeypatch):
    monkeypatch.setattr(outline, "LONG_PAGE", 6)
    chain(alice, post := alice.submit(), 6)

    page = visitor.page(post["path"])

    assert texts(page, ".fold > summary") == ["4 more replies"]
    assert len(page.css(".fold .comment")) == 4


def test_deleting_a_comment_keeps_the_page(alice, settings):
    settings.THREAD_PAGE_SIZE = 2
    post = alice.submit()
    last = [alice.comment(post, text) for text in "abcd"][-1]

    assert alice.browser.post(f"/comments/{last['id']}/delete")["Location"].endswith("?page=2")


def test_a_comment_that_is_too_old_for_votes_has_no_arrows(alice, bob, settings):
    with clock.at(clock.now() - settings.VOTE_WINDOW - 60):
        alice.comment(post := alice.submit())

    page = bob.page(post["path"])

    assert not page.css(".comment button.up")
    assert page.css(".comment [data-save]")


@pytest.mark.parametrize("order", ["best", "active"])
def test_a_list_neither_repeats_nor_skips_while_it_is_reordered(alice, bob, order):
    posts = [alice.submit(f"Story {n}") for n in range(6)]
    for post in posts:
        alice.comment(post)
    first = bob.api("GET", f"posts/?sort={order}&limit=3")

    bob.vote(posts[0]), bob.comment(posts[0])
    rest = all_ids(bob, route_of(first["next"]))

    assert sorted([*(post["id"] for post in first["results"]), *rest]) == [
        post["id"] for post in posts
    ]


def test_ask_and_show_go_by_title_or_tag_and_follow_edits(alice, visitor):
    asked, shown = alice.submit("Ask HN: why?"), alice.submit("My clock", tags=["show"])
    alice.submit("Show notes: tides")

    assert (visitor.ids("posts/?sort=ask"), visitor.ids("posts/?sort=show")) == (
        [asked["id"]],
        [shown["id"]],
    )
    alice.api("PATCH", f"posts/{asked['id']}/", {"title": "Why?"})
    assert not visitor.page("/ask").css(".post")


def test_a_past_day_has_its_own_front_page(alice, bob, visitor):
    for day, title in ((1, "Before"), (2, "Plain"), (2, "Liked"), (3, "After")):
        with clock.at(datetime(2024, 3, day, tzinfo=UTC).timestamp()):
            post = alice.submit(title)
            if title == "Liked":
                bob.vote(post)

    assert texts(visitor.page("/front/2024-03-02"), ".post .title") == ["Liked", "Plain"]
    assert len(visitor.ids("posts/?sort=best&day=2024-03-02")) == 2
    for wrong in ("2024-02-30", "9999-12-31", "0001-01-01", "x"):
        visitor.page(f"/front/{wrong}", status=404)


def test_a_link_has_an_archived_copy_and_followed_tags_are_listed(alice):
    post = alice.submit(url="https://example.org/tides", tags=["sea"])
    Tag.objects.set_followed(alice.user, "sea", True)

    link = alice.page(post["path"]).css_first("[href^='https://web.archive.org/web/']")

    assert link.attributes["href"].endswith("/https://example.org/tides")
    assert texts(alice.page("/tags"), "#followed a") == ["sea"]


def test_a_cursor_with_an_impossible_id_is_refused(visitor):
    visitor.api("GET", f"posts/?sort=active&cursor=s{'_' * 3900}AQ", status=400)
