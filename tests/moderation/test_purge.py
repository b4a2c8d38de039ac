from contextlib import contextmanager
from itertools import count
from unittest.mock import patch

import pytest
from redis.exceptions import ConnectionError

from accounts.karma.models import Karma
from tests.support.articles import Draft
from tests.support.boards import said, say
from tests.support.moderating import cases, logged, report, restore
from tests.support.polls import accept, answer, propose, votes
from tests.support.reading import refusal_on, texts
from yolonews.core import member_data
from yolonews.core.background import events
from yolonews.core.store import fsck
from yolonews.core.store.scripts import Script

PURGE_SCRIPTS = ("moderation/content/purge", "posts/votes/withdraw", "posts/polls/withdraw")


def purge(moderator, name="carol", **options):
    return moderator.api("POST", f"moderation/users/{name}/purge/", {"reason": "Spam."}, **options)


def karma(person):
    return person.user.karma + Karma.objects.pending(person.user)


@contextmanager
def cut_off_after(steps):
    """The last step reaches Redis, but the worker never hears of it."""
    run, taken = Script.__call__, count(1)

    def run_and_fail(script, /, **args):
        result = run(script, **args)
        if script.name in PURGE_SCRIPTS and next(taken) == steps:
            raise ConnectionError
        return result

    with patch.object(Script, "__call__", run_and_fail):
        yield


@pytest.fixture
def spam(alice, bob, carol, mona, post, monkeypatch):
    """carol does some of everything. Gives the site's state, and what it was without her."""
    monkeypatch.setattr(member_data, "BATCH_SIZE", 2)
    other, comment, poll = bob.submit(), alice.comment(post), propose(alice)
    accept(mona, poll), answer(bob, poll), bob.vote(post), bob.vote(comment), say(alice)
    report(bob, "comment", comment)

    def state():
        return {
            "posts": [(p["id"], p["score"], p["comment_count"]) for p in bob.results("posts/")],
            "comments": [(c["id"], c["score"]) for c in bob.results("comments/")],
            "karma": (karma(alice), karma(bob)),
            "poll": votes(bob, poll),
            "board": said(bob),
            "reports": cases(mona),
        }

    before = state()
    carol.vote(post), carol.vote(other), carol.vote(comment, -1), answer(carol, poll, 1)
    Karma.objects.settle()
    carol.vote(other, -1), report(carol, "comment", comment), report(carol, "post", other)
    for n in range(3):
        report(bob, "post", carol.submit(f"Offer {n}"))
    report(bob, "comment", carol.comment(post)), report(bob, "message", say(carol, "Offer"))
    events.drain()
    assert all(value != before[name] for name, value in state().items())
    return state, before


def test_a_purge_leaves_the_site_as_if_they_had_never_come(mona, carol, spam):
    state, before = spam

    assert purge(mona)["purging"]
    carol.api("GET", "me/", status=401)
    events.drain()

    assert state() == before
    assert not mona.api("GET", "moderation/users/carol/")["purging"]
    assert logged(mona)[1:] == ["mona banned and removed everything by carol: Spam."]


@pytest.mark.parametrize("steps", [1, 4, 6, 8])
def test_a_purge_that_is_cut_off_is_resumed(mona, spam, steps):
    state, before = spam
    purge(mona)

    with cut_off_after(steps), pytest.raises(ConnectionError):
        events.drain()

    assert state() != before
    assert fsck.check() == []
    assert mona.api("DELETE", "moderation/users/carol/ban/", status=409)["code"] == "purging"
    for event_id in events.claim_abandoned(idle_ms=0):
        events.handle(event_id)
    assert state() == before
    assert not mona.api("GET", "moderation/users/carol/")["purging"]


def test_a_second_purge_takes_nothing_more(mona, max, spam):
    state, before = spam

    purge(mona), purge(max), events.drain()
    purge(mona), events.drain()

    assert state() == before


def test_only_the_karma_that_a_vote_gave_is_taken_back(mona, alice, bob, carol, post, settings):
    settings.COMMENT_KARMA_RANGE = 1
    counted, uncounted = alice.comment(post), alice.comment(post)
    carol.vote(counted), bob.vote(counted)
    bob.vote(uncounted), carol.vote(uncounted)
    assert karma(alice) == 3

    purge(mona), events.drain()

    assert karma(alice) == 2
    assert [comment["score"] for comment in bob.results("comments/")] == [1, 1]


def test_drafts_proposals_and_the_profile_go_too(mona, carol):
    carol.api("PATCH", "me/", {"about": "Offer"})
    Draft(carol, "Offer"), Draft(carol, "Offer").submit(), propose(carol, "Offer")
    say(carol, "Offer", "writing")

    purge(mona), events.drain()

    paths = ["/moderation", "/newsroom", "/polls", "/users/carol", "/board/writing"]
    assert [path for path in paths if "Offer" in mona.page(path).text()] == []


def test_a_purge_by_mistake_can_be_undone_piece_by_piece(mona, alice, post):
    page = mona.send("/moderation/users/alice", kind="purge", days="3", reason="Spam.", status=400)
    assert refusal_on(page).startswith("A spammer is banned for good.")
    page = mona.send("/moderation/users/alice", kind="purge", reason="Spam.")
    assert "1 post" in page.css_first("main ul").text()
    assert not alice.user.is_banned
    page = mona.send("/moderation/users/alice", kind="purge", reason="Spam.", confirmed="1")
    assert any("is being removed" in notice for notice in texts(page, ".notice"))
    events.drain()

    mona.api("DELETE", "moderation/users/alice/ban/")
    restore(mona, "post", post)

    assert [(p["title"], p["score"]) for p in mona.results("posts/")] == [("Tides", 1)]


def test_a_purge_takes_their_edits_out_of_others_articles(mona, ada, alice, carol, erin):
    draft = Draft(alice, text="One.\n\nTwo.\n\nThree.\n\nFour.")
    link = draft.add_link()
    carol.api("POST", f"{draft.route}paragraphs/", {"text": "Buy watches."})
    draft.edit(carol, "Spam.", 1), draft.edit(carol, "More spam.", 1)
    carol.api("DELETE", f"{draft.route}paragraphs/2/")
    draft.edit(carol, "Thre.", 3), draft.edit(erin, "Three, mended.", 3)
    carol.api("PATCH", draft.route, {"title": "Watches"})
    carol.api("PATCH", f"{draft.route}links/{link['id']}/", {"url": "https://watches.example/"})
    draft.add_link(carol)
    draft.publish(ada)

    for _ in range(2):
        purge(mona)
        events.drain()

    article = draft.read()
    assert draft.texts == ["One.", "Two.", "Three, mended.", "Four."]
    assert (article["title"], article["writers"]) == ("Tides", ["alice", "erin"])
    assert [each["url"] for each in article["links"]] == [link["url"]]
    newest, before = mona.results(f"{draft.route}revisions/")[:2]
    assert (newest["author"], before["author"]) == ("mona", "carol")


def test_a_purge_ends_their_follows_and_locks(mona, alice, carol):
    carol.api("PUT", "users/alice/follow/"), alice.api("PUT", "users/carol/follow/")
    (draft := Draft(alice)).edit(carol)
    draft.lock(carol)

    purge(mona)
    events.drain()

    profile = alice.api("GET", "me/")
    assert (profile["follower_count"], profile["following_count"], draft.holders) == (0, 0, {})
