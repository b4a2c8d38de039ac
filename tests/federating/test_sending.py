import pytest

from tests.support.fediverse import Remote, Server, fetch, id_of, ours
from yolonews.core import clock
from yolonews.core.background import events, jobs
from yolonews.core.http.fetching import FetchFailed

from .conftest import comments

WHY = {"reason": "Off topic."}


def test_a_follower_gets_the_whole_life_of_a_thread(alice, carol, mona, far, followed):
    post = alice.submit("Tides", section="sea")
    comment = carol.comment(post)
    alice.api("PATCH", f"posts/{post['id']}/", {"title": "Spring tides"})
    carol.vote(post)
    carol.vote(post, 0)
    carol.vote(post, -1)
    for method in ("PUT", "DELETE"):
        mona.api(method, f"moderation/posts/{post['id']}/lock/", WHY)
        mona.api(method, f"moderation/posts/{post['id']}/pin/", WHY)
    assert [each.removeprefix("Announce ") for each in far.summary()] == [
        "Create Page", "Create Note", "Update Page", "Like", "Undo Like", "Dislike", "Lock", "Add", "Undo Lock", "Remove",
    ]  # fmt: skip

    mona.api("POST", f"moderation/comments/{comment['id']}/remove/", WHY)
    [removal] = (each["object"] for each in far.received())
    assert (removal["summary"], removal["object"]) == ("Off topic.", id_of(comment))
    assert removal["actor"] == fetch(f"{followed}/moderators").json()["orderedItems"][0]

    mona.api("POST", f"moderation/comments/{comment['id']}/restore/", WHY)
    assert far.summary() == ["Announce Undo Delete", "Announce Create Note"]

    alice.api("DELETE", f"posts/{post['id']}/")
    [deletion] = (each["object"] for each in far.received())
    assert (deletion["type"], deletion["actor"], "summary" in deletion) == (
        "Delete",
        ours("user", alice.id),
        False,
    )


def test_a_program_that_ignores_groups_gets_the_bare_post_and_its_authors_changes(
    alice, mona, mike, micro, sea
):
    mike.send("Follow", sea)
    post = alice.submit(section="sea")
    assert micro.summary() == ["Accept Follow", "Announce Create Page", "Announce"]

    alice.api("PATCH", f"posts/{post['id']}/", {"text": "More"})
    assert micro.summary() == ["Announce Update Page", "Update Page"]

    mona.api("POST", f"moderation/posts/{post['id']}/remove/", WHY)
    assert micro.summary() == ["Announce Delete", "Delete", "Undo Announce"]


def test_a_member_can_be_followed_until_they_say_no(alice, mike, micro):
    mike.send("Follow", ours("user", alice.id))
    alice.comment(alice.submit())
    assert micro.summary() == ["Accept Follow", "Create Page", "Create Note"]
    assert alice.api("GET", "me/export/")["federation"]["followers"] == [mike.id]

    assert (
        "follow you again"
        in alice.send("/settings/federation", shares_votes="1", was_followable="1").text()
    )
    assert alice.api("PATCH", "me/federation/", {"followable": False})["follower_count"] == 0
    alice.submit()
    mike.send("Follow", ours("user", alice.id))

    assert micro.summary() == ["Reject Follow"]


def test_an_unfollow_ends_it(alice, fay, far, sea):
    fay.send("Undo", fay.send("Follow", sea))
    alice.submit(section="sea")

    assert far.summary() == ["Accept Follow"]


def test_a_member_can_keep_their_votes_here(alice, bob, far, followed):
    post = alice.submit(section="sea")
    bob.api("PATCH", "me/federation/", {"shares_votes": False})
    bob.vote(post)

    assert far.summary() == ["Announce Create Page"]


def test_whoever_is_answered_voted_for_or_mentioned_is_told(alice, bob, mike, micro):
    post = alice.submit()
    theirs = mike.create(mike.note(id_of(post)))
    micro.received()
    [comment] = comments(alice, post)

    bob.comment(post, "Quite.", comment)
    bob.vote(comment)
    mention = bob.submit(text=f"Thanks, @{mike.handle}.")

    reply, like, named = (each["object"] for each in micro.received())
    assert (reply["inReplyTo"], like) == (theirs["id"], theirs["id"])
    assert [tag["href"] for each in (reply, named) for tag in each["tag"]] == [mike.id, mike.id]
    assert f">@{mike.handle}</a>." in mention["html"]


def test_what_is_hidden_before_it_is_delivered_never_leaves(alice, mona, far, followed):
    far.status = 503
    post = alice.submit("A secret", section="sea")
    events.drain()
    mona.api("POST", f"moderation/posts/{post['id']}/remove/", WHY)
    far.status = 202

    with clock.at(clock.now() + 60):
        assert far.summary() == ["Announce Delete"]


def test_closing_a_section_takes_its_posts_back_without_a_word_of_theirs(ada, far, followed):
    post = ada.submit(section="sea")
    far.received()

    ada.api("PATCH", "sections/sea/", {"visibility": "private"})
    ada.comment(post)
    ada.submit(section="sea")

    assert far.summary(verify=False) == ["Announce Delete"]


def test_a_post_that_is_moved_leaves_one_group_for_the_other(alice, mona, far, followed):
    post = alice.submit()
    for section, wanted in (("sea", "Announce Create Page"), ("", "Announce Delete")):
        mona.api("PATCH", f"moderation/posts/{post['id']}/", {"section": section})
        assert far.summary()[-1] == wanted


def test_closing_and_erasure_are_sent_on(alice, far, followed, redis):
    alice.submit(section="sea")
    far.received()
    fetch(ours("user", alice.id))

    alice.close(erase=True)

    closing, deletion = far.received(verify=False)
    assert (closing["object"], closing["removeData"]) == (ours("user", alice.id), True)
    assert deletion["object"]["type"] == "Delete"
    assert not redis.exists(f"actor:user:{alice.id}")


def test_deliveries_keep_their_order_through_a_weeks_outage_and_delay_no_other_host(
    ada, alice, far, followed, redis
):
    with Server("lemmy") as other:
        Remote(other, "otto").send("Follow", followed)
        far.status, start = 502, clock.now()
        for day in range(7):
            with clock.at(start + day * clock.DAY):
                alice.submit(f"Day {day}", section="sea")
                assert other.summary()[-1] == "Announce Create Page"
                jobs.all_jobs()["trim_letters"].run()
    host = ada.api("GET", f"moderation/hosts/{far.host}/")
    assert (host["waiting_deliveries"], host["error"]) == (7, "It answered with status 502.")
    far.status = 202

    with clock.at(start + 7 * clock.DAY):
        assert [each["object"]["object"]["name"] for each in far.received()] == [
            f"Day {n}" for n in range(7)
        ]
        jobs.all_jobs()["trim_letters"].run()

    assert ada.api("GET", f"moderation/hosts/{far.host}/")["failing_since"] is None
    assert redis.xlen("federation.letters") == 1


def test_a_host_that_stays_away_gets_nothing_until_it_is_heard_from(ada, alice, fay, far, followed):
    far.status = 503
    post = alice.submit(section="sea")
    events.drain()
    with clock.at(clock.now() + 11 * clock.DAY):
        events.drain()
    alice.submit(section="sea")
    far.status = 202
    assert far.received() == []
    assert "ten days" in ada.page("/moderation/hosts").text()

    fay.send("Like", id_of(post))
    alice.comment(post)

    assert far.summary() == ["Announce Create Note"]


@pytest.mark.parametrize(("status", "waiting"), [(400, 0), (401, 0), (429, 1), (500, 1)])
def test_only_some_answers_are_worth_another_try(ada, alice, far, followed, status, waiting):
    far.status = status
    alice.submit(section="sea")
    events.drain()

    assert ada.api("GET", f"moderation/hosts/{far.host}/")["waiting_deliveries"] == waiting


def test_one_activity_that_a_running_host_always_fails_on_is_passed_over(ada, alice, far, followed):
    far.status = 500
    alice.submit(section="sea")
    for hour in range(8):
        with clock.at(clock.now() + 2 * hour * clock.HOUR):
            events.drain()

    assert ada.api("GET", f"moderation/hosts/{far.host}/")["waiting_deliveries"] == 0


def test_one_activity_that_a_running_host_never_answers_is_passed_over(
    ada, alice, far, followed, monkeypatch
):
    def time_out(*_arguments):
        raise FetchFailed("It took too long.")

    monkeypatch.setattr("federation.client.send", time_out)
    alice.submit(section="sea")
    for hour in range(8):
        with clock.at(clock.now() + 2 * hour * clock.HOUR):
            events.drain()

    assert ada.api("GET", f"moderation/hosts/{far.host}/")["waiting_deliveries"] == 0


def test_nodebb_gets_an_edit_from_its_author_too(alice, sea):
    with Server("nodebb") as forum:
        Remote(forum, "nina").send("Follow", sea)
        post = alice.submit(section="sea")
        assert forum.summary() == ["Accept Follow", "Announce Create Page"]

        alice.api("PATCH", f"posts/{post['id']}/", {"title": "Another title"})

        announced, direct = forum.received()
        assert announced["object"]["type"] == direct["type"] == "Update"
        assert announced["object"]["id"] != direct["id"]
