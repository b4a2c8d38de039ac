import time

import pyotp
import pytest

from accounts.tokens import tickets
from tests.support.authenticator import Authenticator
from tests.support.people import PASSWORD, Person
from tests.support.reading import refusal_on, texts
from yolonews.core import clock

PAGE = "/settings/two-factor"


@pytest.fixture(autouse=True)
def stopped_clock():
    with clock.at(time.time()):
        yield


@pytest.fixture
def app(alice):
    return Authenticator(alice)


def log_in(code=None, status=200, password=PASSWORD):
    body = {"username": "alice", "password": password, "code": code}
    return Person().api("POST", "auth/login/", body, status=status)


def ticket(person):
    page = person.send("/login", username="alice", password=PASSWORD)
    return page.css_first("[name=ticket]").attributes["value"]


def test_the_api_needs_password_and_code(alice, app):
    assert alice.api("GET", "me/")["two_factor"]
    assert log_in(status=401)["code"] == "two_factor_required"
    assert log_in("abc é", 401)["code"] == "wrong_code"
    assert log_in(app.code(), 401, "wrong")["code"] == "wrong_credentials"

    assert log_in(f"{app.code()[:3]} {app.code()[3:]}")["user"]["username"] == "alice"


def test_a_code_works_once(app):
    log_in(app.code(0), 401)
    log_in(app.code(1))
    log_in(app.code(1), 401)


def test_a_clock_may_be_one_step_off(app):
    with clock.at(app.started + 10 * 30):
        for steps, status in [(8, 401), (12, 401), (9, 200), (11, 200)]:
            log_in(app.code(steps), status)


def test_a_recovery_code_works_once_however_it_is_typed(alice, app, redis):
    first, second, *_ = app.recovery_codes

    log_in(first)
    log_in(first, 401)
    log_in(second.upper().replace("-", " "))

    assert "8 recovery codes left" in alice.page(PAGE).text()
    assert not redis.smembers(f"user:{alice.id}:recovery_codes") & set(app.recovery_codes)


def test_turning_it_on_needs_the_password_and_a_code_from_the_secret(alice):
    offered = alice.api("POST", "me/two-factor/")
    totp = pyotp.parse_uri(offered["uri"])
    good = {"secret": offered["secret"], "code": totp.at(clock.now()), "password": PASSWORD}

    for field in good:
        refusal = alice.api("PUT", "me/two-factor/", good | {field: "wrong"}, status=400)
        assert list(refusal["fields"]) == [field]

    assert (totp.name, totp.issuer) == ("alice", "YOLONews")
    assert log_in()["token"]


def test_an_app_can_read_the_address_whatever_the_site_is_called(alice, ada):
    ada.api("PATCH", "site/", {"name": "Tides: news & more"})

    totp = pyotp.parse_uri(alice.api("POST", "me/two-factor/")["uri"])

    assert totp.name == "alice"


def test_turning_it_on_ends_other_tokens_and_happens_once(alice):
    phone, secret = Person(alice.user), pyotp.random_base32()

    Authenticator(alice)

    phone.api("GET", "me/", status=401)
    body = {"secret": secret, "code": pyotp.TOTP(secret).at(clock.now()), "password": PASSWORD}
    assert alice.api("PUT", "me/two-factor/", body, status=409)["code"] == "two_factor_on"


def test_turning_it_off_needs_a_code_and_voids_the_recovery_codes(alice, app):
    alice.api("DELETE", "me/two-factor/", {"code": "wrong", "password": PASSWORD}, status=400)

    alice.send(PAGE, code=app.code(), status=400)
    assert "is off" in alice.send(PAGE, code=app.code(), password=PASSWORD).text()

    log_in()
    alice.api("DELETE", "me/two-factor/", {"code": app.code(), "password": PASSWORD}, status=409)
    Authenticator(alice)
    log_in(app.recovery_codes[0], 401)


def test_a_slip_on_the_page_keeps_the_secret_that_was_scanned(alice):
    (secret,) = texts(alice.page(PAGE), "code.secret")

    again = alice.send(PAGE, secret=secret, code="wrong", password=PASSWORD, status=400)
    assert texts(again, "code.secret") == [secret]
    alice.send(PAGE, secret="é" * 32, code="wrong", password=PASSWORD, status=400)


def test_the_page_signs_in_only_after_the_code(app, visitor):
    held = ticket(visitor)

    assert "wrong" in refusal_on(visitor.send("/login/code", ticket=held, code="1", status=401))
    visitor.send("/login/code", ticket=held, status=401)
    assert "auth" not in visitor.browser.cookies

    page = visitor.send("/login/code", ticket=held, code=app.code(), next="/settings")
    assert texts(page, "h1") == ["Settings"]


def test_the_first_step_lapses(app, visitor, monkeypatch):
    held = ticket(visitor)
    monkeypatch.setattr(tickets, "LIFETIME", -1)

    page = visitor.send("/login/code", ticket=held, code=app.code(), status=401)

    assert "Sign in again" in refusal_on(page)
    assert page.css("form[action='/login'] [name=password]")


def test_the_first_step_ends_with_the_password(alice, app, visitor):
    held = ticket(visitor)
    alice.send("/settings/password", current_password=PASSWORD, new_password="battery staple")

    visitor.send("/login/code", ticket=held, code=app.code(), status=401)
    visitor.send("/login/code", ticket="made up", code=app.code(), status=401)


def test_guessing_is_throttled(app, settings):
    settings.RATE_LIMITS, settings.TWO_FACTOR_RATE = True, "2/hour"

    log_in("1", 401)
    log_in("2", 401)

    log_in(app.code(), 429)


def test_what_is_shown_only_once_is_not_kept_by_the_browser(alice):
    for answer in (alice.browser.get(PAGE), alice.browser.post("/settings/devices", {"name": "a"})):
        assert "no-store" in answer["Cache-Control"]
