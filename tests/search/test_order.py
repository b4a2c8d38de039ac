from posts.search import models
from tests.support.searching import found
from yolonews.core import clock
from yolonews.core.background import events


def test_an_exact_title_comes_first_even_of_common_words(alice, bob):
    alice.submit("To be, or not to be")
    bob.vote(alice.submit("Not to be, or to be"))
    alice.submit("To be or not to be a manager")

    assert found("to be or not to be")[0] == "To be, or not to be"


def test_a_title_outranks_a_text_and_votes_settle_the_rest(alice, bob):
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


def test_an_old_match_is_reached_in_steps_and_an_exact_title_at_any_depth(
    alice, settings, monkeypatch, redis
):
    with clock.at(clock.now() - clock.DAY):
        alice.submit("Red fish")
    events.drain()
    for term, first_id in (("red", 1000), ("fish", 2000)):
        redis.zadd(f"search:{term}", dict.fromkeys(range(first_id, first_id + 600), clock.now()))
    monkeypatch.setattr(models, "STEP_BUDGET", 250)

    assert found("fish red") == ["Red fish"]

    settings.SEARCH_DEPTH = 250
    assert found("fish red") == []
    assert found("red fish") == ["Red fish"]

    for term in ("red", "fish"):
        redis.zremrangebyrank(f"search:{term}", 1, -1)


def test_every_word_is_required_whichever_list_is_tried_first(alice, redis):
    with clock.at(clock.now() - clock.DAY):
        for title in ("Red fish swim", "Red fish", "Red boats swim"):
            alice.submit(title)
    events.drain()
    # "fish" is rarer than "swim" but always goes with "red", so the two change places.
    crowds = {"red": range(1000, 1600), "fish": range(1000, 1700), "swim": range(2000, 2800)}
    for term, ids in crowds.items():
        redis.zadd(f"search:{term}", dict.fromkeys(ids, clock.now()))

    assert found("swim red fish") == ["Red fish swim"]

    for term, ids in crowds.items():
        redis.zrem(f"search:{term}", *ids)


def test_looser_matches_follow_pages_that_exact_titles_fill(alice, visitor):
    exact = [alice.submit("Red fish")["id"] for _ in range(4)]
    looser = alice.submit("Fish in red sauce")["id"]
    events.drain()

    pages = [visitor.api("GET", f"search/?q=red+fish&limit=2&cursor={n}") for n in (0, 2, 4)]

    assert [post["id"] for page in pages for post in page["results"]] == [*exact[::-1], looser]
    assert [bool(page["next"]) for page in pages] == [True, True, False]
