import pytest

from moderation.desk.models import Desk
from tests.support.moderating import remove, report, restore
from tests.support.people import Person
from yolonews.core import clock
from yolonews.core.background import events

ACTIONS = [
    ("POST", "remove/", {}),
    ("PUT", "lock/", {}),
    ("PUT", "pin/", {}),
    ("PUT", "slow-mode/", {}),
    ("PATCH", "", {"title": "Better"}),
    ("GET", "", None),
    ("POST", "approve/", {}),
]


@pytest.mark.parametrize(("method", "action", "body"), ACTIONS)
def test_they_act_in_their_section_alone(pier, make, alice, carol, method, action, body):
    make("beach")
    make("cellar", alice, visibility="private")

    def status(section):
        route = f"moderation/posts/{alice.submit(section=section)['id']}/{action}"
        return carol.request(method, route, body).status_code

    assert status("pier") in (200, 204)
    assert [status(section) for section in ("", "beach", "cellar")] == [403, 403, 404]


def test_what_belongs_to_the_whole_site_is_not_theirs(pier, alice, carol, visitor):
    post = alice.submit(section="pier")

    for route in ("moderation/users/alice/", "moderation/images/", "site/schedules/"):
        carol.api("GET", route, status=403)
    carol.api("PUT", f"moderation/posts/{post['id']}/headline/", {}, status=403)
    carol.api(
        "POST",
        "moderation/queue/",
        {"items": ["post-1"], "action": "purge", "reason": "No"},
        status=403,
    )
    carol.api("PUT", f"moderation/posts/{post['id']}/pin/", {})

    assert not visitor.page("/").css(".featured")
    assert visitor.page("/in/pier").css(".featured")


def test_every_link_on_their_pages_leads_somewhere_that_they_may_go(pier, ada, alice, bob, carol):
    ada.api("PATCH", "site/filters/", {"hold_words": ["casino"]})
    comment = alice.comment(post := alice.submit(url="https://example.org/", section="pier"))
    alice.comment(post, "A casino")
    report(bob, "comment", comment)

    pages = (
        "/moderation",
        "/moderation/queue",
        f"/moderation/posts/{post['id']}",
        f"/moderation/comments/{comment['id']}",
        post["path"],
    )
    links = {
        link.attributes["href"]
        for path in pages
        for link in carol.page(path).css("main a[href^='/']")
    }

    assert f"/moderation/comments/{comment['id']}" in links
    assert {path for path in links if carol.browser.get(path).status_code >= 400} == set()


def test_their_queue_has_their_section_and_no_report_about_a_moderator(
    pier, ada, alice, bob, carol, mona
):
    ada.api("PATCH", "site/filters/", {"hold_words": ["casino"]})
    held, _elsewhere = (alice.submit("A casino", section=section) for section in ("pier", ""))
    theirs, other, own = alice.submit(section="pier"), alice.submit(), carol.submit(section="pier")
    for post in (theirs, other, own):
        report(bob, "post", post)

    assert carol.ids("moderation/queue/") == [held["id"], theirs["id"]]
    assert len(mona.ids("moderation/queue/")) == 5
    carol.api("POST", f"moderation/reports/post/{own['id']}/", {"outcome": "dismiss"}, status=403)
    assert carol.api("GET", f"posts/{held['id']}/")["held"]


def test_staff_overrule_them(pier, alice, carol, mona):
    first, second = alice.submit(section="pier"), alice.submit(section="pier")
    remove(carol, "post", first)
    restore(carol, "post", first)
    remove(carol, "post", first)
    restore(mona, "post", first)
    remove(mona, "post", second)

    assert (
        carol.api("POST", f"moderation/posts/{first['id']}/remove/", {}, status=403)["code"]
        == "overruled"
    )
    carol.api("POST", f"moderation/posts/{second['id']}/restore/", {}, status=403)


def test_a_bar_holds_in_that_section_for_its_time(pier, alice, bob, carol, mona, visitor):
    post = alice.submit(section="pier")
    carol.api("PUT", "moderation/sections/pier/bars/bob/", {"days": 2, "reason": "Splashing."})

    refused = bob.api("POST", f"posts/{post['id']}/comments/", {"text": "Splash"}, status=403)
    assert "Splashing." in refused["detail"]
    assert "You were barred" in bob.page("/inbox").text()
    assert visitor.results("moderation/log/")[0]["section"] == "pier"
    bob.submit()
    with clock.at(clock.now() + 3 * clock.DAY):
        bob.comment(post)
    carol.api(
        "PUT", "moderation/sections/pier/bars/mona/", {"days": 2, "reason": "No."}, status=403
    )


def test_they_are_mailed_about_their_own_work_alone(make, alice, bob, inbox):
    warden = Person.join("warden", email="warden@example.org", confirmed=True)
    make("pier", moderators=[warden])

    def subjects_after_a_report_in(section):
        report(bob, "post", alice.submit(section=section))
        Desk.objects.call_staff()
        events.drain()
        return [mail["Subject"] for mail in inbox.collect()]

    assert subjects_after_a_report_in("") == []
    assert subjects_after_a_report_in("pier") == ["[YOLONews] Work is waiting"]
