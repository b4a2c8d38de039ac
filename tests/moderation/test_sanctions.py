from datetime import datetime

import pytest

from accounts.models import User
from tests.support.boards import say
from tests.support.moderating import logged, sanction
from tests.support.people import PASSWORD, Person
from tests.support.reading import refusal_on, texts
from yolonews.core import clock
from yolonews.core.clock import DAY


def comment(person, post, **options):
    return person.api("POST", f"posts/{post['id']}/comments/", {"text": "Hm"}, **options)


def sign_in(name, **options):
    return Person().api("POST", "auth/login/", {"username": name, "password": PASSWORD}, **options)


def test_a_block_stops_comments_and_nothing_else(mona, bob, post, redis):
    earlier = bob.comment(post)

    sanction(mona, bob, "block")

    assert comment(bob, post, status=403)["code"] == "blocked"
    bob.api("PATCH", f"comments/{earlier['id']}/", {"text": "Ruder"}, status=403)
    say(bob), bob.vote(post), bob.submit()
    assert redis.get(f"block/{bob.id}") == "1"
    assert redis.ttl(f"block/{bob.id}") == pytest.approx(3 * DAY, abs=60)


def test_a_plonk_stops_boards_and_nothing_else(mona, bob, post, redis):
    sanction(mona, bob, "plonk", days=1)

    assert say(bob, status=403)["code"] == "plonked"
    bob.comment(post), bob.vote(post), bob.submit()
    assert redis.ttl(f"plonk/{bob.id}") == pytest.approx(DAY, abs=60)


def test_the_user_and_no_other_member_sees_the_reason_and_the_end(mona, alice, bob, post):
    sanction(mona, bob)

    (shown,) = bob.api("GET", "me/")["sanctions"]
    end = f"{datetime.fromisoformat(shown['until']):%b %-d, %Y}"
    assert (shown["kind"], shown["reason"]) == ("block", "Rude.")
    for sentence in (comment(bob, post, status=403)["detail"], *texts(bob.page("/"), ".refusal")):
        assert f"until {end}" in sentence
        assert "Reason: Rude." in sentence
    assert len(texts(bob.page("/"), ".refusal")) == 1
    assert "sanctions" not in alice.api("GET", "users/bob/")


def test_a_block_ends_by_itself(mona, bob, post, redis):
    sanction(mona, bob)
    redis.delete(f"block/{bob.id}")

    with clock.at(clock.now() + 3 * DAY + 1):
        assert bob.api("GET", "me/")["sanctions"] == []
        assert comment(bob, post)


@pytest.mark.parametrize("kind", ["block", "plonk", "ban"])
def test_a_sanction_is_replaced_and_lifted_early(mona, max, bob, post, visitor, kind):
    sanction(mona, bob, kind)
    assert len(sanction(mona, bob, kind, days=9, reason="Again.")["sanctions"]) == 1

    for _ in range(2):
        max.api("DELETE", f"moderation/users/bob/{kind}/", {"reason": "Sorry."})

    bob = Person(bob.user)
    bob.comment(post), say(bob)
    assert logged(visitor) == [
        f"mona put a 3-day {kind} on bob: Rude.",
        f"mona put a 9-day {kind} on bob: Again.",
        f"max lifted the {kind} on bob: Sorry.",
    ]


def test_a_ban_ends_every_token_and_sign_in_says_why(mona, bob, visitor):
    elsewhere = Person(bob.user)

    until = sanction(mona, bob, "ban")["sanctions"][0]["until"]

    bob.api("GET", "me/", status=401), elsewhere.api("GET", "me/", status=401)
    page = visitor.send("/login", username="bob", password=PASSWORD, status=403)
    assert f"banned until {datetime.fromisoformat(until):%b %-d, %Y}" in refusal_on(page)
    assert refusal_on(page).endswith("Reason: Rude.")
    with clock.at(clock.now() + 3 * DAY + 1):
        assert sign_in("bob")["token"]


def test_a_ban_without_days_has_no_end(mona, bob):
    assert sanction(mona, bob, "ban", days=None)["sanctions"][0]["until"] is None

    with clock.at(clock.now() + 9000 * DAY):
        assert sign_in("bob", status=403)["detail"] == "This account is banned. Reason: Rude."


def test_a_write_that_was_under_way_when_the_ban_fell_is_refused(mona, bob, post, redis):
    own = bob.submit()
    sanction(mona, bob, "ban")
    # The request had been let in already.
    redis.hdel(f"user:{bob.id}", "banEnds")
    late = Person(User.objects.get(bob.id))
    redis.hset(f"user:{bob.id}", "banEnds", "inf")

    for method, route, body in [
        ("POST", "posts/", {"title": "More"}),
        ("PATCH", f"posts/{own['id']}/", {"title": "More"}),
        ("DELETE", f"posts/{own['id']}/", None),
        ("POST", "posts/1/comments/", {"text": "More"}),
        ("PUT", "posts/1/vote/", {"value": 1}),
        ("POST", "boards/free/messages/", {"text": "More"}),
        ("POST", "news/", {"title": "More", "text": "More"}),
        ("POST", "polls/", {"title": "More", "answers": ["Yes", "No"]}),
        ("POST", "reports/", {"kind": "post", "id": 1, "reason": "More"}),
        ("POST", "me/invitations/", None),
        ("PATCH", "me/", {"about": "More"}),
        ("PUT", "users/alice/follow/", None),
    ]:
        assert late.api(method, route, body, status=403)["code"] == "banned", route


def test_only_an_admin_sanctions_a_moderator_and_nobody_an_admin(mona, max, ada, erin):
    for kind in ("block", "plonk", "ban"):
        for actor, subject in (mona, max), (mona, mona), (mona, ada), (ada, ada):
            assert sanction(actor, subject, kind, status=403)["code"] == "protected"
    mona.api("POST", "moderation/users/max/purge/", {"reason": "Spam."}, status=403)
    assert logged(mona) == []

    sanction(mona, erin), sanction(ada, max)
    max.api("DELETE", "moderation/users/max/block/", status=403)
    mona.api("DELETE", "moderation/users/max/block/", status=403)


def test_a_sanction_needs_a_reason_and_a_sensible_length(mona, bob):
    for days in (None, 0, -1, 3651, 10**18):
        assert list(sanction(mona, bob, days=days, status=400)["fields"]) == ["days"]
    assert list(sanction(mona, bob, "ban", days=0, status=400)["fields"]) == ["days"]
    for reason in (" ", "x" * 501):
        assert list(sanction(mona, bob, reason=reason, status=400)["fields"]) == ["reason"]

    assert logged(mona) == []


def test_a_ban_with_an_end_does_not_replace_one_for_good(mona, bob):
    sanction(mona, bob, "ban", days=None)

    assert sanction(mona, bob, "ban", days=1, status=409)["code"] == "permanent_ban"
    assert bob.user.sanctions[0].until is None


def test_the_log_says_when_a_sanction_is_shortened(mona, bob):
    sanction(mona, bob, days=30), sanction(mona, bob, days=1)

    assert logged(bob)[-1] == "mona put a 1-day block, in place of a longer one, on bob: Rude."


def test_a_blocked_member_reaches_nobody_by_a_mention(mona, alice, bob):
    sanction(mona, bob)

    post = bob.submit(text="@alice")
    bob.api("PATCH", f"posts/{post['id']}/", {"text": "@mona"})

    assert alice.ids("me/dashboard/") == mona.ids("me/dashboard/") == []


def test_staff_clear_a_profile_and_only_they_still_read_it(mona, max, bob, visitor):
    bob.api(
        "PATCH", "me/", {"about": "Vile words.", "email": "bob@example.org", "password": PASSWORD}
    )

    mona.send("/moderation/users/bob", kind="clear", reason="Abuse.")

    profile = visitor.api("GET", "users/bob/")
    assert (profile["about"], profile["avatar_url"].endswith("/bob.svg")) == ("", True)
    assert logged(visitor) == ["mona cleared the profile of bob: Abuse."]
    assert "Vile words." in max.page("/moderation/users/bob").text()
    mona.api("POST", "moderation/users/max/clear-profile/", status=403)


def test_a_cleared_text_cannot_be_saved_again(mona, bob):
    bob.api("PATCH", "me/", {"about": "Abuse"})
    mona.api("POST", "moderation/users/bob/clear-profile/", {"reason": "Rude."})

    assert bob.api("PATCH", "me/", {"about": "Abuse"}, status=403)["code"] == "cleared_text"
    assert bob.api("PATCH", "me/", {"about": "Sorry"})["about"] == "Sorry"
