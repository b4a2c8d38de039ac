import hashlib

import pytest

from tests.support.authenticator import Authenticator
from tests.support.damage import found_and_mended
from tests.support.mail import give_address, link_in, token_of
from tests.support.people import PASSWORD, Person
from tests.support.reading import refusal_on, texts

NEW_PASSWORD = "battery staple"


def ask_for_reset(who="alice@example.org", **options):
    return Person().api("POST", "auth/password-reset/", {"email": who}, **options)


def reset(link, password=NEW_PASSWORD, **options):
    body = {"token": token_of(link), "password": password}
    return Person().api("PUT", "auth/password-reset/", body, **options)


def log_in(password=NEW_PASSWORD, status=200, **more):
    body = {"username": "alice", "password": password, **more}
    return Person().api("POST", "auth/login/", body, status=status)


@pytest.fixture
def reset_link(alice, inbox):
    give_address(alice, inbox)
    ask_for_reset()
    return inbox.link()


def test_signing_up_sends_a_link_that_confirms_once(inbox, visitor, ada):
    ada.api("PATCH", "site/", {"name": "Café & Co"})
    visitor.send("/signup", username="dora", password=PASSWORD, email="dora@example.org")
    assert inbox.mails == []  # no request waits for the mail server

    (mail,) = inbox.collect()
    assert (mail["To"], mail["Subject"]) == (
        "dora@example.org",
        "Café & Co: Confirm your email address",
    )
    assert mail.get_content().startswith("Hello dora,")
    assert "on Café & Co, open this link within 3 days" in mail.get_content()

    link = link_in(mail.get_content())
    Person().page(link)  # as a mail scanner does
    assert "Send it again" in visitor.page("/settings").text()
    Person().send(link)
    assert "Send it again" not in visitor.page("/settings").text()
    Person().send(link, status=404)


def test_a_new_address_needs_its_own_link(alice, inbox):
    alice.set_email("first@example.org")
    first = inbox.link()
    alice.set_email("second@example.org")

    alice.page(first, status=404)
    alice.send(first, status=404)
    alice.send(inbox.link())

    assert alice.set_email("second@example.org")["email_confirmed"]
    assert not alice.set_email("third@example.org")["email_confirmed"]


def test_the_link_is_sent_again_only_while_it_is_needed(alice, inbox):
    alice.api("POST", "me/confirmation/", status=409)
    alice.set_email("alice@example.org")
    inbox.collect()

    alice.send("/settings/email/resend")
    alice.send(inbox.link())

    alice.api("POST", "me/confirmation/", status=409)


def test_a_reset_works_once_and_signs_out_everywhere(alice, reset_link, visitor):
    visitor.page(reset_link)
    assert "8" in refusal_on(visitor.send(reset_link, password="short", status=400))

    assert texts(visitor.send(reset_link, password=NEW_PASSWORD), "h1") == ["Sign in"]

    alice.api("GET", "me/", status=401)
    log_in(PASSWORD, 401)
    log_in()
    assert reset(reset_link, status=404)["code"] == "link_expired"


def test_links_expire_and_the_store_holds_no_usable_one(alice, bob, reset_link, inbox, redis):
    bob.set_email("bob@example.org")
    confirmation, keys = inbox.link(), redis.keys("mail.link:*")

    assert sorted(round(redis.ttl(key) / 3600) for key in keys) == [1, 72]
    assert token_of(reset_link) not in str([keys, *map(redis.hgetall, keys)])
    redis.delete(*keys)
    bob.page(confirmation, status=404)
    bob.page(reset_link, status=404)


@pytest.mark.parametrize(
    ("method", "route", "body"),
    [
        ("PATCH", "me/", {"email": "", "password": PASSWORD}),
        ("POST", "me/password/", {"current_password": PASSWORD, "new_password": "another one"}),
        ("DELETE", "me/", {"password": PASSWORD}),
    ],
)
def test_a_reset_link_ends_with_what_it_was_sent_for(
    alice, reset_link, visitor, method, route, body
):
    alice.api(method, route, body)

    visitor.page(reset_link, status=404)
    reset(reset_link, status=404)


def test_a_confirmation_link_resets_nothing(alice, inbox):
    alice.set_email("alice@example.org")

    reset(inbox.link(), status=404)


def test_the_answer_is_the_same_for_anyone_and_only_a_confirmed_address_gets_mail(
    alice, bob, inbox
):
    give_address(alice, inbox)
    bob.set_email("bob@example.org")
    inbox.collect()
    names = ["ALICE@example.org", " Alice ", "bob@example.org", "bob", "no@example.org", "nobody"]

    assert {ask_for_reset(name, status=204) for name in names} == {None}
    assert len({Person().send("/reset", email=name).text() for name in names}) == 1

    assert [mail["To"] for mail in inbox.collect()] == ["alice@example.org"] * 4


def test_accounts_that_share_an_address_each_get_a_link(alice, bob, inbox):
    for person in (alice, bob):
        give_address(person, inbox, "home@example.org")

    ask_for_reset("home@example.org")

    assert sorted(mail.get_content().split()[1] for mail in inbox.collect()) == ["alice,", "bob,"]


def test_a_reset_leaves_the_second_factor_on(alice, reset_link):
    app = Authenticator(alice)

    reset(reset_link)

    assert log_in(status=401)["code"] == "two_factor_required"
    log_in(code=app.code())


def test_nobody_is_flooded_with_mail(alice, inbox, settings):
    give_address(alice, inbox)
    settings.RATE_LIMITS, settings.MAIL_RATE, settings.RESET_RATE = True, "2/hour", "3/hour"

    for status in (204, 204, 204, 429):
        ask_for_reset(status=status)

    assert len(inbox.collect()) == 2


def test_a_mail_that_is_throttled_is_not_promised(alice, visitor, inbox, settings):
    settings.RATE_LIMITS, settings.MAIL_RATE = True, "1/hour"
    alice.set_email("alice@example.org")
    visitor.send("/reset", email="nobody")

    pages = [
        alice.send("/settings/email/resend", status=429),
        alice.send("/settings", email="other@example.org", password=PASSWORD, status=429),
        visitor.send("/reset", email="nobody", status=429),
    ]

    assert not any("on its way" in page.text() for page in pages)
    assert len(inbox.collect()) == 1


def test_a_confirmed_address_signs_in_and_no_other_does(alice, bob, inbox):
    alice.set_email("home@example.org")
    log_in(PASSWORD, 401, username="home@example.org")
    alice.send(inbox.link())
    give_address(bob, inbox, "home@example.org")
    bob.api("POST", "me/password/", {"current_password": PASSWORD, "new_password": NEW_PASSWORD})

    found = [log_in(p, username=" Home@example.org") for p in (PASSWORD, NEW_PASSWORD)]

    assert [session["user"]["username"] for session in found] == ["alice", "bob"]


def test_a_reset_lifts_the_lockout(alice, reset_link, settings):
    settings.RATE_LIMITS, settings.SIGN_IN_RATE, settings.SIGN_IN_NAME_RATE = True, "1/day", "1/day"
    log_in("wrong", 401)
    log_in(PASSWORD, 429)

    reset(reset_link)

    log_in()


@pytest.mark.parametrize(
    "damage", ["DEL {key}", "SADD {key} {bob}", "SADD {key} 99", "SADD email:stray {alice}"]
)
def test_fsck_mends_the_index_of_addresses(alice, bob, inbox, redis, damage):
    give_address(alice, inbox, "Alice@Example.org")
    bob.set_email("alice@example.org")
    key = f"email:{hashlib.sha1(b'alice@example.org').hexdigest()}"
    command = damage.format(key=key, alice=alice.id, bob=bob.id)

    assert found_and_mended(redis, command) == {command.split()[1]}
    assert (redis.keys("email:*"), redis.smembers(key)) == ([key], {str(alice.id)})
