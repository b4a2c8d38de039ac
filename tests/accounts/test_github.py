import pytest
from django.core.cache import cache

from tests.support.authenticator import Authenticator
from tests.support.damage import found_and_mended
from tests.support.github import OCTOCAT
from tests.support.mail import give_address, link_in
from tests.support.people import PASSWORD, Person
from tests.support.reading import refusal_on, texts
from tests.support.services import use_providers
from yolonews.core import clock


def name_on(page):
    return page.css_first("body").attributes.get("data-user")


def value_on(page, field):
    return page.css_first(f"main [name={field}]").attributes["value"]


def link(github, person):
    github.visit(person)
    return person.send("/login/finish", password=PASSWORD)


@pytest.fixture
def dora(github):
    """She joined through GitHub, and has no password."""
    person = Person()
    github.visit(person)
    person.send("/login/finish", username="dora")
    person.token = person.browser.cookies["auth"].value
    return person


def test_first_use_asks_for_a_username_and_leads_on(github, visitor):
    arrival = visitor.browser.get(github.callback_for(visitor, "?next=/latest"))["Location"]
    asking = visitor.page(arrival)
    assert (name_on(asking), value_on(asking, "username")) == (None, "octocat")

    joined = visitor.browser.post(arrival, {"username": "Dora"})

    assert joined["Location"] == "/latest"
    assert name_on(visitor.page("/")) == "Dora"
    visitor.page("/login/finish", status=404)


def test_later_use_signs_in_even_under_a_new_login_there(github, dora, visitor):
    github.user = OCTOCAT | {"login": "renamed"}

    back = visitor.browser.get(github.callback_for(visitor, "?next=/latest"))

    assert (back["Location"], name_on(visitor.page("/"))) == ("/latest", "dora")


def test_neither_a_matching_email_nor_a_login_takes_over_an_account(github, alice, visitor):
    alice.set_email(OCTOCAT["email"])
    link(github, alice)
    github.user = OCTOCAT | {"id": 2}

    assert name_on(github.visit(visitor)) is None
    assert "taken" in refusal_on(visitor.send("/login/finish", username="alice", status=409))
    assert name_on(visitor.send("/login/finish", username="dora")) == "dora"


@pytest.mark.parametrize(
    ("known_as", "offered"),
    [("José García", "Jose-Garcia"), ("jo@example.org", "jo"), ("x" * 39, "x" * 20), ("太郎", "")],
)
def test_the_username_on_offer_would_be_accepted(github, visitor, settings, known_as, offered):
    settings.MAX_USERNAME_LENGTH = 20
    github.user = OCTOCAT | {"login": known_as}

    assert (value_on(github.visit(visitor), "username") or "") == offered


def test_a_member_links_and_unlinks_in_settings(github, alice):
    assert "linked to octocat" in link(github, alice).text()
    assert alice.results("me/identities/") == [{"provider": "github", "name": "octocat"}]
    assert name_on(github.visit(Person())) == "alice"

    assert (
        "not linked"
        in alice.send("/settings/identities/remove", value="github", password=PASSWORD).text()
    )

    assert name_on(github.visit(Person())) is None
    alice.api("DELETE", "me/identities/github/", {"password": PASSWORD}, status=404)


def test_someone_with_an_account_signs_in_half_way_to_link(github, alice, visitor):
    github.visit(visitor)

    asking = visitor.send("/login", username="alice", password=PASSWORD, next="/login/finish")
    assert (texts(asking, "h1"), alice.results("me/identities/")) == (["Link this identity?"], [])
    visitor.send("/login/finish", password=PASSWORD)

    assert len(alice.results("me/identities/")) == 1


def test_an_identity_belongs_to_one_account(github, alice, bob):
    github.visit(bob)
    link(github, alice)

    assert "already" in refusal_on(bob.send("/login/finish", password=PASSWORD, status=409))
    assert "another account" in github.visit(bob, status=409).text()
    assert "Link this identity?" not in github.visit(alice).text()


def test_an_account_has_one_identity_at_a_provider(github, alice):
    link(github, alice)
    github.user = OCTOCAT | {"id": 2}
    github.visit(alice)

    assert "Unlink" in refusal_on(alice.send("/login/finish", password=PASSWORD, status=409))


def test_the_last_way_in_stays_until_there_is_a_password(dora, visitor):
    assert dora.api("DELETE", "me/identities/github/", status=409)["code"] == "last_way_in"
    visitor.send("/login", username="dora", password="", status=401)

    dora.send("/settings/password", new_password=PASSWORD)
    dora.api("DELETE", "me/identities/github/", {"password": PASSWORD})

    assert name_on(visitor.send("/login", username="dora", password=PASSWORD)) == "dora"


def test_the_second_factor_is_asked_for(github, dora, visitor):
    app = Authenticator(dora)

    asking = github.visit(visitor, "?next=/latest")
    assert name_on(visitor.page("/")) is None
    carried = {field: value_on(asking, field) for field in ("ticket", "next")}
    answer = visitor.browser.post("/login/code", {"code": app.code(), **carried})

    assert (answer["Location"], name_on(visitor.page("/"))) == ("/latest", "dora")


def test_a_ban_holds(github, dora, mona, visitor):
    mona.api("PUT", "moderation/users/dora/ban/", {"reason": "Spam"})

    assert "banned" in github.visit(visitor, status=403).text()


def test_a_closed_account_frees_its_identity(github, dora, visitor):
    dora.send("/settings/account")

    assert texts(github.visit(visitor), "h1") == ["Choose a username"]


def test_a_closed_site_says_so_before_asking_for_a_name(github, ada, visitor):
    ada.api("PATCH", "site/", {"sign_up": "closed"})

    page = github.visit(visitor)

    assert "not taking new members" in refusal_on(page)
    assert not page.css("[name=username]")
    visitor.send("/login/finish", username="dora", status=403)


def test_an_invitation_survives_the_round(github, ada, visitor):
    ada.api("PATCH", "site/", {"sign_up": "invitation"})
    code = ada.api("POST", "me/invitations/")["code"]
    start = visitor.page(f"/signup?invitation={code}").css_first("a[href^='/login/with']")

    page = github.visit(visitor, start.attributes["href"].removeprefix("/login/with/github"))

    assert value_on(page, "invitation") == code
    visitor.send("/login/finish", username="dora", status=403)
    assert name_on(visitor.send("/login/finish", username="dora", invitation=code)) == "dora"


def test_the_way_back_works_once_and_only_in_the_browser_that_left(github, dora, visitor):
    callback = github.callback_for(visitor)

    Person().page(callback, status=403)
    assert name_on(visitor.page(callback)) == "dora"
    visitor.page(callback, status=403)


def test_the_round_never_leads_off_the_site(github, dora, visitor):
    callback = github.callback_for(visitor, "?next=https://example.org/")

    assert visitor.browser.get(callback)["Location"] == "/"


def test_cancelling_and_an_expired_code_are_explained(github, visitor):
    callback = github.callback_for(visitor)
    github.grants.clear()
    assert "Try again" in visitor.page(callback, status=403).text()

    github.consents = False
    assert "cancelled" in github.visit(visitor, status=403).text()


def test_the_log_names_a_wrong_secret(github, visitor, settings, caplog):
    use_providers(settings, **github.options | {"GITHUB_CLIENT_SECRET": "mistyped"})

    assert "tells its operator why" in github.visit(visitor, status=502).text()

    assert "incorrect_client_credentials" in caplog.text
    assert "mistyped" not in caplog.text


def test_a_provider_that_is_down_is_named_on_the_page_and_in_the_log(github, visitor, caplog):
    github.api_is_down = True

    assert "GitHub can't be reached" in github.visit(visitor, status=502).text()
    assert "503" in caplog.text


def test_an_issuer_that_is_no_openid_provider_is_named(github, visitor, settings, caplog):
    use_providers(settings, OIDC_CLIENT_ID="a", OIDC_CLIENT_SECRET="b", OIDC_ISSUER=github.url)

    assert "OpenID can't be reached" in visitor.page("/login/with/oidc", status=502).text()
    assert f"{github.url}/.well-known/openid-configuration" in caplog.text


def test_a_provider_is_off_until_it_is_set(visitor):
    assert "Continue with" not in visitor.page("/login").text()
    visitor.page("/login/with/github", status=404)
    visitor.page("/login/with/github/callback", status=404)


@pytest.mark.parametrize("damage", ["DEL {key}", "SET {key} 99", "SET identity:stray {id}"])
def test_fsck_mends_the_index_of_identities(github, alice, redis, damage):
    link(github, alice)
    (key,) = redis.keys("identity:*")
    command = damage.format(key=key, id=alice.id)

    assert found_and_mended(redis, command) == {command.split()[1]}
    assert redis.keys("identity:*") == [key]
    assert name_on(github.visit(Person())) == "alice"


def test_linking_and_unlinking_take_the_password_and_tell_the_owner(github, alice, inbox):
    give_address(alice, inbox)
    github.visit(alice)

    alice.send("/login/finish", status=400)
    alice.send("/login/finish", password=PASSWORD)
    alice.send("/settings/identities/remove", value="github", password="wrong", status=400)
    alice.send("/settings/identities/remove", value="github", password=PASSWORD)

    linked, unlinked = (mail.get_content() for mail in inbox.collect())
    assert "An account at GitHub can now sign in as you" in linked
    assert "Your account at GitHub no longer signs you in" in unlinked


@pytest.mark.parametrize("way", ["cancel", "sign out", "deny another round"])
def test_a_link_that_is_given_up_leaves_nothing_in_the_session(github, alice, way):
    github.visit(alice)

    if way == "cancel":
        alice.send("/login/finish", action="cancel")
    elif way == "sign out":
        alice.send("/logout")
    else:
        github.consents = False
        github.visit(alice, status=403)

    alice.page("/login/finish", status=404)


def test_a_round_that_is_denied_leaves_no_session(github, visitor):
    github.consents = False

    github.visit(visitor, "?invitation=5ec2e7", status=403)

    assert cache.keys("*session*") == []


def test_without_a_password_a_fresh_sign_in_stands_in(github, dora, settings):
    with clock.at(clock.now() + settings.FRESH_SIGN_IN + 1):
        for path, fields in {
            "/settings": {"email": "thief@example.org"},
            "/settings/password": {"new_password": PASSWORD},
            "/settings/two-factor": {"secret": "A" * 32},
            "/settings/devices": {"name": "Mine", "scopes": "account"},
            "/settings/identities/remove": {"value": "github"},
            "/settings/account": {},
        }.items():
            assert dora.send(path, status=403, **fields).css("a[href^='/login/again']"), path
        assert dora.close(status=403)["code"] == "sign_in_again"

        there = dora.browser.get("/login/again?next=/settings")["Location"]
        back = github.app.test_client().get(there).headers["Location"]
        assert not dora.page(back.removeprefix(settings.SITE_URL)).css("a[href^='/login/again']")
        dora.send("/settings/password", new_password=PASSWORD)

    dora.api("GET", "me/", status=401)  # the token from before


@pytest.mark.parametrize("unlink", [[], ["github"]])
def test_a_reset_lists_the_linked_providers_for_review(github, alice, inbox, visitor, unlink):
    link(github, alice)
    give_address(alice, inbox)
    visitor.send("/reset", email="alice")
    (mail,) = inbox.collect()
    assert "- octocat at GitHub" in mail.get_content()
    path = link_in(mail.get_content())
    assert texts(visitor.page(path), ".choice") == ["octocat at GitHub"]

    visitor.send(path, password=PASSWORD, unlink=unlink)

    assert name_on(github.visit(Person())) == (None if unlink else "alice")


def test_joining_follows_the_rules_of_the_form(github, ada, visitor):
    ada.api("PATCH", "site/", {"sign_up": "application", "rules": "- Be kind."})
    asking = github.visit(visitor)
    assert texts(asking, ".rules li") == ["Be kind."]

    visitor.send("/login/finish", username="dora", answer="Hello", status=400)
    page = visitor.send("/login/finish", username="dora", answer="Hello", email="d@example.org")

    assert name_on(page) is None
    assert [item["kind"] for item in ada.results("moderation/queue/")] == ["application"]


def test_such_a_member_gets_the_usual_mail_and_keeps_an_offered_two_factor_key(dora):
    first, second = (value_on(dora.page("/settings/two-factor"), "secret") for _ in range(2))

    assert first == second
    assert dora.api("GET", "me/preferences/")["mail_replies"]
