import pytest

from tests.support.articles import Draft
from tests.support.boards import said, say
from tests.support.moderating import cases, logged, remove, report, sanction
from tests.support.people import PASSWORD
from tests.support.polls import propose
from tests.support.reading import pages_of, refusal_on, texts
from yolonews.core.background import events


@pytest.fixture
def targets(alice, post):
    return {
        "post": post,
        "comment": alice.comment(post),
        "message": say(alice),
        "user": {"id": alice.id},
    }


def resolve(moderator, kind, item, outcome, **options):
    route = f"moderation/reports/{kind}/{item['id']}/"
    return moderator.api("POST", route, {"outcome": outcome}, **options)


def test_reports_are_grouped_by_target_oldest_first(mona, bob, carol, targets):
    for kind, item in targets.items():
        report(bob, kind, item)
    report(carol, "post", targets["post"], "An advert.")
    report(bob, "post", targets["post"], "Spam, rather.")

    assert [(kind, count) for kind, _, count in cases(mona)] == [
        ("post", 2),
        ("comment", 1),
        ("message", 1),
        ("user", 1),
    ]
    first, second = pages_of(mona, "moderation/reports/?limit=2")
    assert [(r["reporter"], r["reason"]) for r in first[0]["reports"]] == [
        ("carol", "An advert."),
        ("bob", "Spam, rather."),
    ]
    assert [case["target"]["author"] for case in first + second] == ["alice"] * 4


@pytest.mark.parametrize("kind", ["post", "comment", "message"])
def test_one_click_removes_the_target_and_closes_its_reports(mona, bob, carol, targets, kind):
    item = targets[kind]
    report(bob, kind, item), report(carol, kind, item)

    page = mona.send(f"/moderation/reports/{kind}/{item['id']}", value="remove")

    assert texts(page, "main h2") == ["Nothing needs attention"]
    assert mona.api("GET", f"moderation/{kind}s/{item['id']}/")["removed"]
    assert logged(bob) == [f"mona removed {kind} {item['id']}: Reported by members."]
    report(bob, kind, item, status=404)


def test_a_dismissal_leaves_the_target_and_names_nobody(mona, max, bob, targets):
    for kind, item in targets.items():
        report(bob, kind, item)
        resolve(mona, kind, item, "dismiss"), resolve(max, kind, item, "dismiss")

    assert (cases(mona), bob.ids("posts/"), said(bob)) == ([], [1], ["Hello"])
    assert logged(bob) == [f"mona dismissed reports about a {kind}" for kind in targets]


def test_reports_about_a_user_are_closed_by_a_sanction(mona, alice, bob, targets):
    report(bob, "user", targets["user"])
    resolve(mona, "user", targets["user"], "remove", status=400)

    sanction(mona, alice)

    assert cases(mona) == []


def test_a_message_that_has_left_its_board_can_still_be_judged(mona, alice, bob, settings):
    settings.BOARD_SIZE = 1
    report(bob, "message", message := say(alice, "Rude words"))
    say(alice)

    page = mona.page("/moderation/reports")
    assert texts(page, ".words") == ["Rude words"]
    assert not page.css("a.words")

    remove(mona, "message", message, "restore", status=404)
    resolve(mona, "message", message, "remove")
    assert cases(mona) == []
    assert logged(bob) == ["mona upheld reports about a message: Reported by members."]


@pytest.mark.parametrize("change", ["edit", "delete"])
@pytest.mark.parametrize(("kind", "words"), [("post", "Twice a day."), ("comment", "A remark")])
def test_what_was_reported_is_kept_for_staff_until_it_is_closed(
    mona, alice, bob, targets, kind, words, change
):
    route = f"{kind}s/{targets[kind]['id']}/"
    report(bob, kind, targets[kind])
    assert mona.results("moderation/reports/")[0]["present"] is None

    alice.api(*(("PATCH", route, {"text": "Harmless."}) if change == "edit" else ("DELETE", route)))

    (case,) = mona.results("moderation/reports/")
    assert (case["target"]["author"], case["target"]["text"]) == ("alice", words)
    assert case["present"]["text"] == ("Harmless." if change == "edit" else "")
    assert ("changed since" if change == "edit" else "deleted since") in mona.page(
        "/moderation"
    ).text()
    assert texts(mona.page(f"/moderation/{route[:-1]}"), ".as-typed") == [words]
    mona.api("POST", f"moderation/reports/{kind}/{targets[kind]['id']}/", {"outcome": "dismiss"})
    assert words not in mona.page(f"/moderation/{route[:-1]}").text()


def test_each_reported_version_of_a_profile_is_kept_but_no_secret(mona, alice, bob, carol, redis):
    for reporter, about in ((bob, "Mild."), (carol, "Vile."), (mona, "Vile.")):
        alice.api(
            "PATCH", "me/", {"about": about, "email": "alice@example.org", "password": PASSWORD}
        )
        report(reporter, "user", {"id": alice.id})
    alice.close()

    (case,) = mona.results("moderation/reports/")

    versions = [case["target"], *case["later_versions"]]
    assert [(v["author"], v["text"]) for v in versions] == [("alice", "Mild."), ("alice", "Vile.")]
    kept = str(redis.lrange(f"reports.evidence:user:{alice.id}", 0, -1))
    assert "pbkdf2" not in kept
    assert "example.org" not in kept


def test_one_reports_only_what_one_can_see_and_with_a_reason(mona, alice, bob, visitor, post):
    hidden = [("message", say(mona, "Staff only", "amr")), ("post", propose(alice))]

    for kind, item in [*hidden, ("comment", post), ("user", {"id": 99})]:
        body = {"kind": kind, "id": item["id"], "reason": "Hm."}
        assert bob.request("POST", "reports/", body).status_code in (403, 404)
        assert bob.browser.get(f"/report/{kind}/{item['id']}").status_code in (403, 404)
    report(visitor, "post", post, status=401)
    report(bob, "post", post, " ", status=400)

    assert cases(mona) == []


def test_the_form_thanks_and_has_a_rate(mona, bob, post, settings):
    settings.RATE_LIMITS, settings.REPORT_RATE = True, "1/day"

    page = bob.send("/report/post/1", reason="An advert.")

    assert texts(page, "p[role=status]") == ["Thank you. Moderators will look at it."]
    assert "Too many reports" in refusal_on(bob.send("/report/user/1", reason="Too.", status=429))
    assert cases(mona) == [("post", 1, 1)]


def test_the_first_page_shows_all_that_waits(mona, alice, bob, post):
    report(bob, "post", post)
    Draft(alice, "An article").submit()
    Draft(alice, "Still a draft")
    propose(alice, "A poll")

    assert texts(mona.page("/moderation"), ".rows .title") == ["Tides", "An article", "A poll"]


def test_a_closed_accounts_reports_go_with_it(alice, bob, mona):
    bob.api("POST", "reports/", {"kind": "post", "id": alice.submit()["id"], "reason": "Spam"})

    bob.close()
    events.drain()

    assert mona.results("moderation/reports/") == []
