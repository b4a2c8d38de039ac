import pytest

from posts.models import Post
from posts.validation import title_fields
from search import index
from search.models import Search
from tests.support.searching import found, said
from yolonews.core import clock
from yolonews.core.background import events
from yolonews.core.store.paging import every_item
from yolonews.core.text.writing import Writing


def test_an_exact_title_comes_first_even_of_common_words(alice, bob):
    alice.submit("To be, or not to be")
    bob.vote(alice.submit("Not to be, or to be"))
    alice.submit("To be or not to be a manager")

    assert found("to be or not to be")[0] == "To be, or not to be"


@pytest.mark.parametrize("lifts_all_up_to", [100, 0], ids=["small index", "large index"])
def test_a_title_outranks_a_text_and_votes_settle_the_rest(
    alice, bob, monkeypatch, lifts_all_up_to
):
    monkeypatch.setattr(index, "LIFTS_ALL_UP_TO", lifts_all_up_to)
    bob.vote(alice.submit("Spring tides"))
    alice.submit("Neap tides")
    bob.vote(alice.submit("The moon", text="It makes tides."))

    assert found("tide") == ["Spring tides", "Neap tides", "The moon"]
    assert found("tide", sort="date") == ["The moon", "Neap tides", "Spring tides"]


def test_pages_follow_on_in_either_order(alice, visitor):
    ids = [alice.submit(f"Tides {n}")["id"] for n in range(5)]
    events.drain()

    for sort in ("relevance", "date"):
        seen, cursor = [], ""
        while cursor is not None:
            route = f"search/?q=tides&sort={sort}&limit=2{cursor and f'&cursor={cursor}'}"
            page = visitor.api("GET", route)
            seen, cursor = seen + [post["id"] for post in page["results"]], page["next"]
        assert seen == ids[::-1]


def test_an_old_popular_story_leads_any_number_of_newer_mentions(alice, bob, redis):
    with clock.at(clock.now() - 9 * clock.DAY):
        old = alice.submit("Python packaging explained")
    redis.hset(f"post:{old['id']}", "baseScore", 898)
    bob.vote(old)
    writing = Writing("On python packaging.").as_argument()
    Post.objects.load(
        {
            "actor": alice.id,
            "fields": title_fields(f"Python packaging {n}") | {"url": ""},
            "writing": writing,
        }
        for n in range(600)
    )

    assert found("python packaging")[0] == "Python packaging explained"


def test_by_score_for_posts_and_comments(alice, bob, carol):
    low, high, plain = (alice.submit(f"Tides {n}") for n in range(3))
    liked, _newer = alice.comment(plain, "Moon liked"), alice.comment(plain, "Moon newer")
    assert found("tides", sort="score") == ["Tides 2", "Tides 1", "Tides 0"]

    for voter, item, value in ((bob, high, 1), (carol, low, -1), (bob, liked, 1)):
        voter.vote(item, value)

    assert found("tides", sort="score") == ["Tides 1", "Tides 2", "Tides 0"]
    assert (
        said("moon", sort="score")
        == said("moon", sort="date")[::-1]
        == ["Moon liked", "Moon newer"]
    )


@pytest.mark.parametrize(("depth", "count"), [(100, 7), (5, 5)])
def test_pages_go_on_through_every_match_to_the_set_depth(alice, settings, depth, count):
    settings.SEARCH_RESULTS, settings.SEARCH_DEPTH = 3, depth
    for n in range(7):
        alice.submit(f"Tides {n}")

    seen = [
        post.id
        for post in every_item(lambda w: Search.objects.find("tides", window=w._replace(limit=2)))
    ]

    assert len(seen) == len(set(seen)) == count


def test_looser_matches_follow_pages_that_exact_titles_fill(alice, visitor):
    exact = [alice.submit("Red fish")["id"] for _ in range(4)]
    looser = alice.submit("Fish in red sauce")["id"]
    events.drain()

    pages = [visitor.api("GET", f"search/?q=red+fish&limit=2&cursor={n}") for n in (0, 2, 4)]

    assert [post["id"] for page in pages for post in page["results"]] == [*exact[::-1], looser]
    assert [bool(page["next"]) for page in pages] == [True, True, False]
