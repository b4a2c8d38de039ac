import pytest

from accounts.models import Role
from tests.support.articles import Draft
from tests.support.boards import said
from tests.support.people import Person
from tests.support.reading import texts
from yolonews.core import clock


def test_the_desk_lists_urgent_candidates_first_with_age_and_tally(redis, alice, mona):
    drafts = [Draft(alice, title) for title in ("Oldest", "Older", "Newest", "Unsubmitted")]
    for hours, draft in zip((3, 2, 1), drafts, strict=False):
        with clock.at(clock.now() - hours * 3600):
            draft.submit()
    mona.api("PUT", f"moderation/{drafts[2].route}urgent/")
    drafts[2].vote(mona)

    page = mona.page("/moderation")

    assert texts(page, ".rows .title") == ["Newest", "Oldest", "Older"]
    assert all(
        s in texts(page, ".rows li")[0] for s in ("urgent", "1 hour ago", "1 for, 0 against")
    )
    assert redis.smembers("news/urgent") == {str(drafts[2].id)}
    mona.api("DELETE", f"moderation/{drafts[2].route}urgent/")
    assert mona.ids("moderation/news/") == [draft.id for draft in drafts[:3]]


def test_only_staff_review(candidate, alice, erin):
    for person in (alice, erin):
        candidate.vote(person, status=403)
        candidate.decide(person, "accept", status=403)
        person.api("PUT", f"moderation/{candidate.route}urgent/", status=403)
        person.send(f"/moderation/{candidate.route}decide", value="accept", status=403)


def test_only_a_candidate_has_workshop(draft, ada):
    assert draft.vote(ada, status=409)["code"] == "not_a_candidate"
    draft.decide(ada, "accept", status=409)


def test_voters_are_listed_and_may_switch(redis, candidate, alice, mona, ada):
    candidate.vote(mona)
    candidate.vote(ada)
    candidate.vote(mona, -1)
    candidate.vote(mona, 0, status=400)

    assert redis.smembers(f"{candidate.route}pour") == {"ada"}
    assert redis.smembers(f"{candidate.route}contre") == {"mona"}
    assert texts(alice.page(candidate.path), "#tally a") == ["ada", "mona"]


def test_nobody_votes_on_their_own_article(ada):
    own = Draft(ada)
    own.submit()

    assert own.vote(ada, status=403)["code"] == "own_article"


def test_only_a_first_vote_is_counted(redis, candidate, mona):
    with clock.at(1_900_000_000):  # the 76th day of its year
        for value in (1, 1, -1):
            candidate.vote(mona, value)

    assert redis.mget("users/mona/nb_votes", "users/mona/nb_votes/76") == ["1", "1"]
    assert redis.ttl("users/mona/nb_votes/76") == pytest.approx(31 * clock.DAY, abs=600)


@pytest.mark.parametrize(
    ("staff", "decision", "value", "needed"),
    [
        (6, "accept", 1, 1),
        (7, "accept", 1, 2),
        (5, "refuse", -1, 1),
        (6, "refuse", -1, 2),
        (6, "rewrite", -1, 2),
    ],
)
def test_a_moderator_needs_a_tally_past_the_threshold(
    candidate, erin, ada, staff, decision, value, needed
):
    moderators = [Person.join(f"mod{n}", role=Role.MODERATOR) for n in range(staff - 1)]
    candidate.vote(ada, -value)

    for voter in moderators[: needed + 1]:
        assert candidate.decide(voter, decision, status=403)["code"] == "not_enough_votes"
        candidate.vote(voter, value)

    assert candidate.decide(moderators[0], decision)["state"] != "candidate"


def test_a_decision_that_comes_too_early_keeps_its_reason(candidate, mona):
    path = f"/moderation/{candidate.route}decide"

    page = mona.send(path, value="refuse", reason="Off topic.", status=403)

    assert texts(page, "textarea") == ["Off topic."]


def test_a_refusal_carries_a_reason_for_its_writers(draft, carol, mona, ada):
    draft.edit(carol)
    draft.submit()
    draft.vote(mona)

    draft.decide(ada, "refuse", reason="Off topic.")

    assert texts(carol.page(draft.path), ".refusal") == ["Refused: Off topic."]
    assert mona.ids("moderation/news/") == []


def test_a_rewrite_clears_the_votes_and_reopens_the_draft(redis, candidate, alice, mona):
    mona.api("PUT", f"moderation/{candidate.route}urgent/")
    candidate.vote(mona, -1)

    article = candidate.decide(mona, "rewrite", reason="Add sources.")

    assert (article["state"], article["votes_against"], article["urgent"]) == ("draft", [], False)
    assert "Add sources." in texts(alice.page(candidate.path), ".refusal")[0]
    candidate.edit(alice)
    assert candidate.submit()["reason"] == ""
    candidate.vote(mona)
    assert redis.get("users/mona/nb_votes") == "1"


def test_the_articles_board_gets_notices(draft, alice, carol, mona):
    draft.lock(carol)
    draft.unlock(alice)
    draft.submit()
    draft.vote(mona, -1)
    draft.decide(mona, "refuse", reason="Off topic.")

    assert said(alice, f"news/{draft.id}") == [
        "alice broke a lock of carol.",
        "alice submitted the article.",
        "mona voted against.",
        "mona refused the article. Off topic.",
    ]


@pytest.mark.parametrize(
    ("decision", "action"),
    [("accept", "published"), ("refuse", "refused"), ("rewrite", "sent back")],
)
def test_an_admin_decides_at_any_time_and_it_is_logged(candidate, ada, decision, action):
    candidate.decide(ada, decision, reason="Because.")

    (entry,) = ada.results("moderation/log/")
    assert (entry["actor"], entry["action"], entry["reason"]) == ("ada", action, "Because.")
