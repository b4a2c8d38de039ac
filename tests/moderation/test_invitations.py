import pytest

from tests.support.concurrency import at_once
from tests.support.moderating import sanction
from tests.support.people import PASSWORD, Person
from tests.support.reading import texts
from yolonews.core.clock import DAY


def invite(member, **options):
    return member.api("POST", "me/invitations/", **options)


def join(name, invitation=""):
    """The refusal's code, or `joined`."""
    body = {"username": name, "password": PASSWORD, "invitation": invitation}
    return Person().request("POST", "users/", body).json().get("code", "joined")


@pytest.fixture
def by_invitation(ada):
    ada.api("PATCH", "site/", {"sign_up": "invitation"})


def test_an_invitation_lets_one_person_in(by_invitation, alice):
    code = invite(alice)["code"]
    assert [join("dan"), join("dan", "wrong")] == ["invitation_needed"] * 2
    assert join("alice", code) == "username_taken"

    outcomes = at_once(4, lambda n: join(f"guest{n}", code))

    assert sorted(outcomes) == [*["invitation_needed"] * 3, "joined"]


def test_who_invited_whom_is_kept_on_an_open_site_too(mona, alice):
    join("dan", invite(alice)["code"])

    assert mona.api("GET", "moderation/users/dan/")["invited_by"] == "alice"
    assert mona.api("GET", "moderation/users/alice/")["invitees"] == ["dan"]
    assert [user["username"] for user in alice.results("me/invitations/")] == ["dan"]
    assert "invited by alice" in mona.page("/moderation/users/dan").text()


def test_the_link_from_the_settings_fills_the_form(by_invitation, alice, visitor, settings):
    link = alice.send("/settings/invitations").css_first(".secret").text()

    form = visitor.page(link.removeprefix(settings.SITE_URL))
    code = form.css_first("#field-invitation").attributes["value"]
    visitor.send("/signup", username="dan", password=PASSWORD, invitation=code)

    assert texts(alice.page("/settings/invitations"), ".rows .author") == ["dan"]


def test_a_closed_site_takes_nobody_until_it_opens(ada, alice, visitor):
    code = invite(alice)["code"]

    ada.api("PATCH", "site/", {"sign_up": "closed"})

    assert [join("dan"), join("dan", code)] == ["sign_up_closed"] * 2
    assert invite(alice, status=403)["code"] == "sign_up_closed"
    assert not visitor.page("/signup").css("main form")
    ada.api("PATCH", "site/", {"sign_up": "open"})
    assert join("dan") == "joined"


def test_a_banned_members_invitations_are_void(by_invitation, ada, alice):
    code = invite(alice)["code"]

    sanction(ada, alice, "ban")

    assert join("dan", code) == "invitation_needed"


def test_an_invitation_expires_and_its_code_is_not_stored(alice, redis):
    code = invite(alice)["code"]

    (key,) = redis.keys("invitation:*")
    assert code not in key
    assert redis.ttl(key) == pytest.approx(14 * DAY, abs=60)


def test_a_retry_gives_the_same_invitation_and_does_not_revive_it(by_invitation, alice, bob):
    first = invite(alice, Idempotency_Key="a")
    assert join("dan", first["code"]) == "joined"

    assert invite(alice, Idempotency_Key="a") == first

    assert join("eve", first["code"]) == "invitation_needed"
    others = [invite(bob, Idempotency_Key="a"), invite(alice), invite(alice)]
    assert len({invitation["code"] for invitation in [first, *others]}) == 4


def test_a_reload_repeats_the_link_and_the_button_makes_another(alice):
    def press(key):
        page = alice.send("/settings/invitations", idempotency_key=key)
        return texts(page, ".secret"), page.css_first("main [name=idempotency_key]").attributes[
            "value"
        ]

    link, next_key = press("a")

    assert press("a")[0] == link != press(next_key)[0]


def test_invitations_have_a_rate(alice, settings):
    settings.RATE_LIMITS, settings.INVITATION_RATE = True, "1/day"
    invite(alice)

    assert "Too many invitations" in invite(alice, status=429)["detail"]
