import pytest

from notifications.dashboard.models import Dashboard
from notifications.subscriptions import models
from notifications.subscriptions.models import Subscription
from posts.comments import threads
from tests.support.people import Person
from tests.support.reading import texts
from yolonews.core.background import events


@pytest.fixture
def post(alice):
    return alice.submit()


def waiting(person):
    events.drain()
    return person.ids("me/dashboard/")


def count_on(page):
    return page.css_first("#unread-threads").text()


def set_state(person, post, state):
    person.api("PUT", f"posts/{post['id']}/subscription/", {"state": state})


def test_comments_on_my_post_count_once_on_the_dashboard(alice, bob, post):
    bob.comment(post), bob.comment(post)

    page = alice.page("/dashboard")

    assert (texts(page, ".title"), alice.api("GET", "me/unread/")["count"]) == (["A story"], 1)
    assert waiting(bob) == []


def test_a_reply_tells_the_author_of_its_parent_only(alice, bob, carol, post):
    comment = bob.comment(post)
    alice.page(post["path"])

    carol.comment(post, parent=comment)

    assert (waiting(alice), waiting(bob)) == ([], [post["id"]])


def test_my_own_words_tell_me_nothing(alice, post):
    set_state(alice, post, "subscribed")

    alice.comment(post, "Note to @alice", parent=alice.comment(post))

    assert waiting(alice) == []


@pytest.mark.parametrize(("text", "told"), [("Ask @BOB", 2), ("Type `@bob`", 0)])
def test_a_mention_in_a_post_or_a_comment_tells_me(alice, bob, post, text, told):
    alice.comment(post, text), alice.submit(text=text)

    assert len(waiting(bob)) == told


def test_an_edit_tells_only_those_it_newly_mentions(alice, bob, carol, post):
    comment = alice.comment(post, "@bob")
    bob.page(post["path"])

    alice.api("PATCH", f"comments/{comment['id']}/", {"text": "@bob @carol"})

    assert (waiting(bob), waiting(carol)) == ([], [post["id"]])


def test_reading_the_thread_clears_it_until_the_next_answer(alice, bob, post):
    bob.comment(post)

    alice.page(post["path"])
    assert waiting(alice) == []

    bob.comment(post)
    assert waiting(alice) == [post["id"]]


def test_the_page_that_clears_a_thread_no_longer_counts_it(alice, bob, post):
    bob.comment(post)

    assert count_on(alice.page(post["path"])) == ""


@pytest.mark.parametrize(
    ("method", "path", "left"),
    [
        ("POST", "/dashboard/read", []),
        ("DELETE", "/api/me/dashboard/", []),
        ("PUT", "/api/posts/1/read/", [2]),
    ],
)
def test_threads_can_be_marked_read(alice, bob, post, method, path, left):
    bob.comment(alice.submit()), bob.comment(post)

    alice.browser.generic(method, path)

    assert waiting(alice) == left


def test_a_subscriber_hears_of_every_comment_until_unsubscribing(alice, bob, post):
    path = f"/posts/{post['id']}/-/subscribe"
    assert "unsubscribe" in texts(bob.send(path, value="subscribed"), "button")
    alice.comment(post)
    assert waiting(bob) == [post["id"]]

    bob.send(path, value="normal")
    alice.comment(post)

    assert waiting(bob) == []


def test_subscribers_past_one_batch_all_hear(monkeypatch, alice, post):
    monkeypatch.setattr(models, "BATCH_SIZE", 2)
    fans = [Person.join(f"fan{n}") for n in range(5)]
    for fan in fans:
        set_state(fan, post, "subscribed")

    alice.comment(post)

    assert [waiting(fan) for fan in fans] == [[post["id"]]] * 5


def test_a_late_event_brings_back_nothing_read_deleted_or_older(alice, bob, carol, post):
    set_state(bob, post, "subscribed")
    alice.comment(post)
    bob.page(post["path"])
    set_state(carol, post, "subscribed")
    alice.api("DELETE", f"comments/{alice.comment(post)['id']}/")

    assert waiting(bob) == waiting(carol) == []


def test_a_silenced_thread_leaves_and_stays_away(alice, bob, post):
    bob.comment(post)

    set_state(alice, post, "silenced")
    bob.comment(post, "Hello, @alice")

    assert waiting(alice) == []
    assert alice.api("GET", f"posts/{post['id']}/subscription/") == {"state": "silenced"}


def test_a_deleted_post_leaves_the_dashboard_and_its_count(alice, bob, post):
    alice.comment(post, "@bob")
    alice.api("DELETE", f"posts/{post['id']}/")

    page = bob.page("/dashboard")

    assert (texts(page, ".title"), count_on(page)) == ([], "")


def test_a_full_dashboard_drops_its_oldest_thread(settings, alice, bob):
    settings.MAX_DASHBOARD = 2

    ids = [alice.submit(text="@bob")["id"] for _ in range(3)]

    assert waiting(bob) == [ids[2], ids[1]]


def test_a_notice_that_lands_while_its_thread_is_read_is_cleared(monkeypatch, alice, bob, carol):
    post = alice.submit()
    Subscription.objects.set(bob.user, post["id"], "subscribed")
    carol.comment(post)
    reading = threads._reading
    monkeypatch.setattr(threads, "_reading", lambda *about: (events.drain(), reading(*about))[1])

    bob.page(post["path"])

    assert Dashboard.objects.post_ids(bob.user) == []
