import pytest

from tests.support import polls
from tests.support.articles import Draft
from tests.support.people import Person
from tests.support.reading import texts
from yolonews.core.background import events
from yolonews.core.store import schema


def unread(person):
    """Also checks that the masthead and the API agree with it."""
    count = person.api("GET", "me/unread/")["notifications"]
    page = person.page("/inbox")
    assert len(page.css(".inbox > .unread")) == int(page.css_first(".count").text() or 0) == count
    return [
        (n["kind"], n["actor"], n["excerpt"])
        for n in person.results("me/notifications/?unread=true")
    ]


def test_a_reply_that_also_mentions_is_one_line_which_leads_to_the_comment(alice, bob, carol, post):
    comment = bob.comment(post, "See *this*, @alice and @carol")
    alice.comment(post, "My own")

    assert unread(alice) == [("reply", "bob", "See this, @alice and @carol")]
    (note,) = carol.results("me/notifications/")
    assert (note["kind"], note["post_id"], note["comment_id"]) == (
        "mention",
        post["id"],
        comment["id"],
    )
    assert carol.page(note["path"]).css(f"#c{comment['id']}")
    assert (unread(carol), len(unread(alice))) == ([], 1)


def test_reading_one_marks_only_that(alice, bob, post):
    first, second, third = (bob.comment(post, text) for text in "abc")

    page = alice.page(f"/comments/{first['id']}")
    assert page.css_first(".count").text() == "2"
    alice.comment(post, parent=second)
    assert unread(alice) == [("reply", "bob", "c")]
    alice.api("GET", f"comments/{third['id']}/")

    assert unread(alice) == []
    assert len(alice.results("me/notifications/")) == 3


@pytest.mark.parametrize("how", ["delete", "remove", "remove the post", "purge", "mute", "silence"])
def test_what_is_gone_or_unwanted_takes_its_notification_with_it(
    alice, bob, carol, mona, post, how
):
    comment = bob.comment(post, "For @carol")
    person, *request = {
        "delete": (bob, "DELETE", f"comments/{comment['id']}/"),
        "remove": (mona, "POST", f"moderation/comments/{comment['id']}/remove/"),
        "remove the post": (mona, "POST", f"moderation/posts/{post['id']}/remove/"),
        "purge": (mona, "POST", "moderation/users/bob/purge/", {"reason": "Spam."}),
        "mute": (carol, "PUT", "me/mutes/user/bob/"),
        "silence": (carol, "PUT", f"posts/{post['id']}/subscription/", {"state": "silenced"}),
    }[how]

    person.api(*request)
    if how == "purge":
        events.drain()

    assert unread(carol) == carol.results("me/notifications/") == []


def test_many_comments_fold_into_one_line(alice, bob, carol, post):
    carol.api("PUT", f"posts/{post['id']}/subscription/", {"state": "subscribed"})
    comments = [bob.comment(post, str(n)) for n in range(8)]
    events.drain()
    bob.api("DELETE", f"comments/{comments[0]['id']}/")

    (folded,) = carol.results("me/notifications/")

    assert (folded["heading"], folded["comment_id"]) == ("7 new comments", comments[1]["id"])
    assert [n["count"] for n in alice.results("me/notifications/")] == [5, 1, 1]


def test_with_many_waiting_the_page_is_right_before_the_worker_is(alice, bob, post):
    readers = [Person.join(f"reader{n}") for n in range(42)]
    for reader in readers:
        reader.api("PUT", f"posts/{post['id']}/subscription/", {"state": "subscribed"})
    comment = bob.comment(post)
    events.drain()

    bob.api("DELETE", f"comments/{comment['id']}/")

    assert not readers[0].page("/inbox").css(".inbox > li, .count:not(:empty)")
    events.drain()
    assert unread(readers[1]) == []


def test_the_oldest_make_room(alice, bob, settings, post):
    settings.MAX_INBOX = 3
    for n in range(5):
        alice.comment(post, f"{n} @bob")

    assert [excerpt[0] for *_, excerpt in unread(bob)] == ["4", "3", "2"]


def test_the_newsroom_polls_and_corrections_tell_too(alice, bob, ada, post):
    draft = Draft(alice)
    alice.api("PUT", f"{draft.route}invited/bob/")
    draft.submit()
    draft.decide(ada, "rewrite", reason="Too short.")
    polls.accept(ada, polls.propose(alice))
    ada.api("PATCH", f"moderation/posts/{post['id']}/", {"title": "Tide", "reason": "One."})

    assert unread(alice) == [
        ("moderation", None, "Reason: One."),
        ("poll", None, ""),
        ("article", None, "Reason: Too short."),
    ]
    link = bob.page("/inbox").css_first(".what")
    assert link.text().startswith("alice invited you")
    assert texts(bob.page(link.attributes["href"]), "h1") == ["Tides"]
    assert unread(bob) == []


@pytest.mark.parametrize("runs", [1, 2])
def test_what_waited_on_the_dashboard_at_the_upgrade_is_in_the_inbox(
    alice, bob, carol, post, redis, runs
):
    bob.comment(post, "Hello")
    bob.submit("Diary", text="For @carol")
    redis.delete(
        *(
            key
            for name in ("notifications", "inbox", "unread")
            for key in redis.keys(f"user:*:{name}")
        )
    )
    redis.delete(*redis.keys("notifications.*"))

    for _ in range(runs):
        redis.set("schema.version", 2)
        schema.migrate(lambda _: None)

    assert (unread(alice), unread(carol)) == (
        [("reply", "bob", "Hello")],
        [("mention", "bob", "For @carol")],
    )
    assert alice.ids("me/dashboard/") == [post["id"]]
