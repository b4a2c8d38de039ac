import hashlib

import pytest

from accounts.tokens.models import Token
from tests.support.people import PASSWORD, Person
from tests.support.reading import refusal_on
from yolonews.core.clock import DAY
from yolonews.core.errors import NotSignedIn


def log_in(name="alice", password=PASSWORD, status=200):
    body = {"username": name, "password": password}
    return Person().api("POST", "auth/login/", body, status=status)


def key_of(person):
    return f"auth:{hashlib.sha256(person.token.encode()).hexdigest()}"


def is_signed_in(person):
    return person.request("GET", "me/").status_code == 200


@pytest.fixture
def phone(alice):
    return Person(alice.user)


def test_the_api_gives_a_token_for_a_name_in_any_case(alice, visitor):
    session = log_in("ALICE")
    visitor.token = session["token"]

    assert session["user"]["username"] == visitor.api("GET", "me/")["username"] == "alice"
    assert visitor.token == visitor.token.lower()


def test_the_cookie_is_hidden_from_scripts_and_is_a_token_for_the_api(alice, visitor):
    cookie = visitor.browser.post("/login", {"username": "alice", "password": PASSWORD}).cookies[
        "auth"
    ]
    visitor.token = cookie.value

    assert (cookie["httponly"], cookie["samesite"]) == (True, "Lax")
    assert is_signed_in(visitor)


def test_a_wrong_password_and_an_unknown_name_are_refused_alike(alice, visitor):
    assert log_in(password="wrong", status=401) == log_in("nobody", status=401)
    page = visitor.send("/login", username="alice", password="wrong", status=401)
    assert refusal_on(page) == "Wrong username or password."


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/latest?cursor=1_1", "/latest?cursor=1_1"),
        ("https://elsewhere.example/", "/"),
        ("//elsewhere.example", "/"),
        ("/\\elsewhere.example", "/"),
        ("/\t/elsewhere.example", "/"),
    ],
)
def test_signing_in_never_leads_off_the_site(alice, visitor, wanted, reached):
    form = {"username": "alice", "password": PASSWORD, "next": wanted}

    assert visitor.browser.post("/login", form)["Location"] == reached


def test_the_store_holds_no_usable_token(redis, alice):
    assert alice.token not in repr([redis.keys(), redis.hgetall(f"user:{alice.id}:tokens")])


def test_using_a_token_renews_it(redis, alice):
    redis.expire(key_of(alice), DAY)

    alice.page("/")

    assert redis.ttl(key_of(alice)) > 29 * DAY


def test_an_expired_token_is_refused_by_the_api_and_is_a_visitor_on_pages(redis, alice):
    redis.delete(key_of(alice))

    assert alice.api("GET", "posts/", status=401)["code"] == "invalid_token"
    assert "data-user" not in alice.page("/").body.attributes
    alice.api("POST", "auth/login/", {"username": "alice", "password": PASSWORD})


@pytest.mark.parametrize(
    ("path", "phone_stays"),
    [
        ("/logout", True),
        ("/api/auth/logout/", True),
        ("/logout/everywhere", False),
        ("/api/auth/logout-everywhere/", False),
    ],
)
def test_signing_out_ends_this_token_or_all_of_them(alice, phone, bob, path, phone_stays):
    alice.browser.post(path)

    assert [is_signed_in(person) for person in (alice, phone, bob)] == [False, phone_stays, True]


@pytest.mark.parametrize("through", ["api", "page"])
def test_changing_the_password_ends_the_other_tokens(alice, phone, through):
    change = {"current_password": PASSWORD, "new_password": "a new password"}

    if through == "api":
        alice.api("POST", "me/password/", change)
    else:
        alice.send("/settings/password", **change)

    assert (is_signed_in(alice), is_signed_in(phone)) == (True, False)
    log_in(status=401), log_in(password="a new password")


@pytest.mark.parametrize("field", ["current_password", "new_password"])
def test_a_refused_password_change_changes_nothing(alice, phone, field):
    change = {"current_password": PASSWORD, "new_password": "a new password", field: "no"}

    assert list(alice.api("POST", "me/password/", change, status=400)["fields"]) == [field]
    assert is_signed_in(phone)
    log_in()


def test_a_sign_in_overtaken_by_a_password_change_gets_no_token(alice):
    as_checked = alice.user
    alice.send("/settings/password", current_password=PASSWORD, new_password="a new password")

    with pytest.raises(NotSignedIn):
        Token.objects.issue(as_checked)


def test_one_token_too_many_ends_the_least_recently_used(settings, alice, phone):
    settings.MAX_TOKENS = 2

    tablet = Person(alice.user)

    assert [is_signed_in(person) for person in (alice, phone, tablet)] == [False, True, True]
