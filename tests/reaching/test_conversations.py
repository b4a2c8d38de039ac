import pytest

from tests.support.people import PASSWORD
from tests.support.reading import texts
from yolonews.core.background import events


def start(sender, to="bob", text="Secret words", status=None, **more):
    body = {"subject": "Hello", "text": text, **({"to": to} if to else {"to_staff": True}), **more}
    return sender.api("POST", "conversations/", body, status=status)


def say(sender, conversation, text, **options):
    return sender.api(
        "POST", f"conversations/{conversation['id']}/messages/", {"text": text}, **options
    )


def said(reader, conversation):
    return [
        (m["author"], m["text"])
        for m in reader.results(f"conversations/{conversation['id']}/messages/")
    ]


def test_two_members_talk_and_reading_clears_the_notification(alice, bob):
    talk = start(alice)
    for _ in range(2):
        say(alice, talk, "And more", **{"Idempotency-Key": "k"})

    (note,) = bob.results("me/notifications/")
    assert (note["kind"], note["count"], bob.results("conversations/")[0]["unread"]) == (
        "message",
        2,
        True,
    )
    assert said(bob, talk) == [("alice", "Secret words"), ("alice", "And more")]
    assert bob.results("me/notifications/?unread=true") == []


def test_nobody_else_finds_a_word_of_it(alice, bob, carol, ada, redis):
    talk = start(alice, text="Secret @carol ![a <b>](https://example.org/secret.png)")
    events.drain()

    for route in (
        "me/export/",
        "search/?q=secret",
        "moderation/images/",
        "me/notifications/",
        "moderation/conversations/",
    ):
        assert "secret.png" not in str(ada.api("GET", route))
    assert carol.results("me/notifications/") == []
    assert "Secret" not in str(redis.xrange("push/log"))
    assert "Secret" in str(bob.api("GET", "me/export/"))
    picture = bob.page(talk["path"]).css_first(".letter a[href$='secret.png']")
    assert picture.text() == "a <b>"


def test_a_token_needs_the_scope_for_it(alice, bob):
    talk = start(alice)
    bob.token = bob.api("POST", "me/tokens/", {"name": "bot", "scopes": ["read", "write"]})["token"]

    assert say(bob, talk, "Hi", status=403)["code"] == "insufficient_scope"
    assert bob.results("me/notifications/")[0]["excerpt"] == ""


def test_a_member_chooses_who_may_start_one_and_muting_ends_one(alice, bob, carol):
    bob.api("PATCH", "me/preferences/", {"messages_from": "following"})
    bob.api("PUT", "users/alice/follow/")
    talk = start(alice)
    assert start(carol, status=403)["code"] == "takes_no_messages"

    bob.api("PATCH", "me/preferences/", {"messages_from": "nobody"})
    start(alice, status=403)
    say(alice, talk, "Still here")
    bob.api("PUT", "me/mutes/user/alice/")

    assert say(alice, talk, "Hello?", status=403)["code"] == "takes_no_messages"


def test_a_report_shows_staff_that_message_alone(alice, bob, carol, mona):
    talk = start(alice)
    rude = say(alice, talk, "Rude words")
    report = {"kind": "private", "id": rude["id"], "reason": "Rude."}
    carol.api("POST", "reports/", report, status=404)
    route = f"moderation/reports/private/{rude['id']}/"
    mona.api("POST", route, {"outcome": "remove"}, status=404)

    bob.api("POST", "reports/", report)

    desk = mona.page("/moderation").text()
    assert ("Rude words" in desk, "Secret" in desk) == (True, False)
    mona.api("POST", route, {"outcome": "remove"})
    assert said(bob, talk) == [("alice", "Secret words"), ("alice", "")]
    mona.api("GET", f"conversations/{talk['id']}/", status=404)


def test_a_removal_opens_one_conversation_which_stays_on_the_desk_until_closed(
    alice, mona, ada, post
):
    route = f"moderation/posts/{post['id']}/"
    mona.api("POST", f"{route}remove/", {"reason": "Off topic.", "explanation": "Try the board."})

    (note,) = alice.results("me/notifications/")
    assert (note["kind"], note["actor"], note["post_id"]) == ("moderation", None, post["id"])
    assert note["excerpt"] == "Reason: Off topic. — Try the board."
    page = alice.page(note["path"])
    assert ("mona" in page.html, texts(page, ".context bdi")) == (False, ["Tides"])
    (case,) = alice.results("conversations/")
    say(alice, case, "It is on topic.")
    assert [c["unread"] for c in ada.results("moderation/conversations/")] == [True]
    ada.api("POST", f"{route}restore/")

    assert [author for author, _ in said(alice, case)] == [None, "alice", None]
    assert [author for author, _ in said(mona, case)] == ["mona", "alice", "ada"]
    assert "mona" not in str(alice.api("GET", "me/export/"))
    mona.api("PUT", f"moderation/conversations/{case['id']}/closed/")
    assert not mona.page("/moderation").css(".conversations")
    assert "Try the board" not in alice.page("/modlog").text()


def test_a_moderator_whom_it_concerns_reads_it_as_a_member(mona, ada):
    warning = start(ada, "mona", as_staff=True)

    assert said(mona, warning) == [(None, "Secret words")]
    mona.api("PUT", f"moderation/conversations/{warning['id']}/closed/", status=404)


def test_only_staff_write_as_staff_and_anyone_to_them(alice, mona):
    start(alice, as_staff=True, status=403)
    question = start(alice, None)
    say(mona, question, "Yes.")

    assert said(alice, question) == [("alice", "Secret words"), (None, "Yes.")]


def test_one_who_is_blocked_writes_only_to_staff_and_slowly(alice, bob, mona, settings):
    mona.api("PUT", "moderation/users/alice/block/", {"reason": "Rude.", "days": 3})
    settings.RATE_LIMITS, settings.APPEAL_RATE = True, "1/day"
    (case,) = alice.results("conversations/")

    start(alice, status=403)
    say(alice, case, "Sorry.")
    say(alice, case, "Very sorry.", status=429)


def test_one_who_is_banned_appeals_and_reads_the_answer(alice, mona, visitor):
    mona.api("PUT", "moderation/users/alice/ban/", {"reason": "Rude.", "explanation": "Twice."})
    page = visitor.send("/login", username="alice", password=PASSWORD, status=403)
    ticket = page.css_first("[name=ticket]").attributes["value"]

    visitor.send("/login/banned/appeal", ticket=ticket, text="Not me.")
    say(mona, mona.results("moderation/conversations/")[0], "It was.")

    assert texts(visitor.send("/login/banned/appeal", ticket=ticket), ".letter .prose") == [
        "Twice.",
        "Not me.",
        "It was.",
    ]


@pytest.mark.parametrize(("erase", "left"), [(False, "Secret words"), (True, "")])
def test_closing_leaves_it_to_the_other_and_then_nothing_is_left(alice, bob, redis, erase, left):
    talk = start(alice)

    alice.api("DELETE", "me/", {"password": PASSWORD, "erase": erase})
    events.drain()
    assert said(bob, talk) == [(f"former-{alice.id}", left)]
    say(bob, talk, "Hello?", status=403)
    bob.api("DELETE", "me/", {"password": PASSWORD})
    events.drain()

    assert (
        redis.keys("*conversation:*")
        == redis.keys("private_message:*")
        == redis.keys("user:*:inbox")
        == []
    )


def test_a_purge_takes_a_spammers_messages(alice, bob, mona):
    talk = start(alice)

    mona.api("POST", "moderation/users/alice/purge/", {"reason": "Spam."})
    events.drain()

    assert (said(bob, talk), bob.results("me/notifications/")) == ([("alice", "")], [])


def test_a_warning_cannot_show_another_members_words(alice, bob, ada):
    post = alice.api("POST", "posts/", {"title": "Hers alone", "text": "Words"})

    start(ada, "bob", as_staff=True, item=f"post {post['id']}", status=404)
