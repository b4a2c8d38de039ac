from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from moderation.schedules.models import Schedule
from posts.models import Post
from tests.support import polls
from tests.support.boards import say
from tests.support.moderating import remove
from tests.support.people import PASSWORD
from yolonews.core import clock

PARIS = ZoneInfo("Europe/Paris")


def tomorrow():
    return clock.as_datetime(clock.now() + clock.DAY)


def titles(person):
    return [post["title"] for post in person.results("posts/?sort=latest")][::-1]


def test_a_scheduled_post_can_be_edited_until_it_appears_once(alice, bob):
    post = alice.submit("Soon", text="For @bob", publish_at=tomorrow())
    with clock.at(clock.now() + clock.DAY - 60):
        Post.objects.publish_due()
        alice.api("PATCH", f"posts/{post['id']}/", {"title": "Now"})
    assert (titles(bob), bob.results("me/notifications/")) == ([], [])
    assert "Now" in alice.page("/users/alice").text()

    with clock.at(clock.now() + clock.DAY + 1):
        Post.objects.publish_due()
        Post.objects.publish_due()

    [shown] = bob.results("posts/")
    assert (shown["title"], shown["score"], shown["edited"], shown["publish_at"]) == (
        "Now",
        1,
        False,
        None,
    )
    assert len(bob.results("me/notifications/")) == 1


def test_scheduling_gets_round_no_rule(ada, alice, bob, mona, settings):
    ada.api("PATCH", "site/filters/", {"hold_words": ["casino"]})
    held, banned = (
        alice.submit("A casino", publish_at=tomorrow()),
        bob.submit(publish_at=tomorrow()),
    )
    mona.api("POST", f"moderation/posts/{held['id']}/approve/", {})
    mona.api("PUT", "moderation/users/bob/ban/", {"reason": "Spam."})
    assert titles(mona) == []
    settings.SUBMIT_INTERVAL = 900
    alice.api("POST", "posts/", {"title": "Flood", "publish_at": tomorrow()}, status=409)
    alice.api("POST", "posts/", {"title": "Past", "publish_at": "2020-01-01T00:00Z"}, status=400)

    with clock.at(clock.now() + 2 * clock.DAY):
        Post.objects.publish_due()

    assert (titles(mona), mona.ids("moderation/queue/")) == (["A casino"], [banned["id"]])


def test_the_form_takes_the_members_own_time(alice):
    alice.api("PATCH", "me/preferences/", {"time_zone": "Asia/Tokyo"})
    day = tomorrow().date() + timedelta(days=1)

    page = alice.send("/submit", title="Soon", publish_at=f"{day}T18:00")

    assert "This is scheduled for" in page.text()
    assert alice.api("GET", "posts/1/")["publish_at"] == f"{day}T09:00:00Z"


@pytest.mark.parametrize(
    ("repeat", "start", "following"),
    [
        ("daily", "2027-03-27T02:30", ["2027-03-28T03:30", "2027-03-29T02:30"]),
        ("daily", "2027-10-30T02:30", ["2027-10-31T02:30", "2027-11-01T02:30"]),
        ("weekly", "2027-03-22T09:00", ["2027-03-29T09:00", "2027-04-05T09:00"]),
        ("monthly", "2027-01-31T09:00", ["2027-02-28T09:00", "2027-03-31T09:00"]),
        ("monthly_by_weekday", "2027-02-01T09:00", ["2027-03-01T09:00", "2027-04-05T09:00"]),
        ("monthly_by_weekday", "2027-03-29T09:00", ["2027-04-26T09:00", "2027-05-31T09:00"]),
    ],
)
def test_each_keeps_its_time_on_the_sites_clock(settings, repeat, start, following):
    settings.DEFAULT_TIME_ZONE = "Europe/Paris"
    start = datetime.fromisoformat(start).replace(tzinfo=PARIS).isoformat()
    schedules = (Schedule(1, 1, "", "", "", "en", repeat, start, False, made=n) for n in (1, 2))

    times = [datetime.fromtimestamp(each.next_at.timestamp(), PARIS) for each in schedules]

    assert [f"{time:%Y-%m-%dT%H:%M}" for time in times] == following


def test_each_appears_once_after_downtime_and_with_two_workers(mona, visitor):
    start = tomorrow().replace(day=1, month=1, year=tomorrow().year + 1)
    with clock.at(start.timestamp() - 3600):
        body = {
            "title": "Who is hiring? {month}",
            "repeat": "monthly",
            "starts_at": start,
            "pinned": True,
        }
        mona.api("POST", "site/schedules/", body)
    [stale] = Schedule.objects.of(mona.user)

    with clock.at(start.timestamp() + 65 * clock.DAY):
        Schedule.objects.publish_due()
        assert not Schedule.objects._publish(stale)
        Schedule.objects.publish_due()

    posts = sorted(visitor.results("posts/?sort=latest"), key=lambda post: post["id"])
    assert [(post["title"], post["pinned"]) for post in posts] == [
        (f"Who is hiring? {month} {start.year}", month == "March")
        for month in ("January", "February", "March")
    ]


def test_a_read_only_site_takes_only_moderation(ada, alice, bob, mona, visitor):
    post = alice.submit()
    ada.api("PATCH", "site/", {"read_only": True, "notice": "We are moving."})

    writes = [
        (bob, "POST", "posts/", {"title": "New"}),
        (bob, "POST", f"posts/{post['id']}/comments/", {"text": "New"}),
        (bob, "PUT", f"posts/{post['id']}/vote/", {"value": 1}),
        (alice, "PATCH", f"posts/{post['id']}/", {"title": "New"}),
        (bob, "POST", "boards/free/messages/", {"text": "New"}),
        (bob, "POST", "news/", {"title": "New"}),
        (bob, "POST", "conversations/", {"to": "alice", "subject": "New", "text": "New"}),
        (visitor, "POST", "users/", {"username": "frank", "password": PASSWORD}),
    ]

    assert {who.api(*what, status=403)["code"] for who, *what in writes} == {"read_only"}
    assert "We are moving." in visitor.page("/").text()
    remove(mona, "post", post)
    visitor.api("POST", "auth/login/", {"username": "bob", "password": PASSWORD})


def test_parts_that_are_switched_off_leave_the_menu_and_keep_their_data(ada, alice, mona, visitor):
    polls.accept(mona, poll := polls.propose(alice))
    say(alice, "Ahoy")

    ada.api("PATCH", "site/", dict.fromkeys(("boards", "newsroom", "polls"), False))

    front = visitor.page("/")
    assert [link.text() for link in front.css("#sections a")] == ["Top", "Latest", "Comments"]
    assert not front.css("aside")
    for route, body in (
        ("boards/free/messages/", {"text": "New"}),
        ("news/", {"title": "New"}),
        ("polls/", {"title": "New?", "answers": ["Yes", "No"]}),
    ):
        assert alice.api("POST", route, body, status=403)["code"] == "switched_off"
    assert visitor.results("boards/free/messages/")[0]["text"] == "Ahoy"
    assert visitor.api("GET", f"polls/{poll['id']}/")["title"] == poll["title"]
