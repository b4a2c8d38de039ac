"""Neither a token nor a browser that was left open is enough to take an account."""

import re

import orjson
import pytest
from django.test import Client

from accounts.credentials import Password
from accounts.models import User
from tests.support.authenticator import Authenticator
from tests.support.mail import give_address, link_in
from tests.support.people import PASSWORD, Person

OLD, NEW = "alice@example.org", "thief@example.org"


@pytest.fixture(autouse=True)
def confirmed(alice, inbox):
    give_address(alice, inbox)


def mails(inbox):
    return {mail["To"]: mail.get_content() for mail in inbox.collect()}


def resets_go_to(inbox):
    for who in ("alice", OLD, NEW):
        Person().send("/reset", email=who)
    return set(mails(inbox))


@pytest.fixture
def unproven(redis, alice):
    """Under version 0.1, a token could set the first password of one who joined through a provider."""
    redis.hset(f"user:{alice.id}", "passwordUnproven", 1)


@pytest.mark.usefixtures("unproven")
@pytest.mark.parametrize("order", [(NEW, OLD), (OLD, NEW)])
def test_a_password_that_a_token_set_needs_both_addresses_to_agree(alice, inbox, order):
    assert alice.set_email(NEW)["reset_email"] == OLD
    sent = mails(inbox)
    assert NEW in sent[OLD]

    for address in order:
        assert resets_go_to(inbox) == {OLD}
        Person().page(link_in(sent[address]))
        Person().send(link_in(sent[address]))

    assert resets_go_to(inbox) == {NEW}


def test_with_the_password_only_the_new_address_must_confirm(alice, inbox):
    alice.send("/settings", email=NEW, password=PASSWORD)
    sent = mails(inbox)
    assert f"changes to {NEW}" in sent[OLD]
    assert f"resets go to {OLD}" in alice.page("/settings").text()
    assert resets_go_to(inbox) == {OLD}

    alice.send(link_in(sent[NEW]))

    assert resets_go_to(inbox) == {NEW}


@pytest.mark.usefixtures("unproven")
def test_removing_the_address_first_is_no_way_round(alice, inbox):
    alice.set_email("")
    removal = link_in(mails(inbox)[OLD])
    alice.set_email(NEW)
    alice.send(link_in(mails(inbox)[NEW]))

    alice.send(removal, status=404)  # it approved another change
    assert resets_go_to(inbox) == {OLD}


def test_the_owners_approval_does_not_carry_over_to_another_address(alice, inbox):
    alice.api("PATCH", "me/", {"email": "work@example.org", "password": PASSWORD})
    inbox.collect()
    User.objects.update(alice.user, email=NEW)  # as a script can
    alice.send(link_in(mails(inbox)[NEW]))

    assert resets_go_to(inbox) == {OLD}


@pytest.mark.usefixtures("unproven")
def test_a_reset_outlasts_and_cancels_a_change(alice, inbox):
    Person().send("/reset", email="alice")
    reset = inbox.link()
    alice.set_email(NEW)
    sent = mails(inbox)

    Person().send(reset, password=PASSWORD)

    for text in sent.values():
        Person().send(link_in(text), status=404)
    assert (alice.user.email, alice.user.email_confirmed) == (OLD, True)


def test_going_back_to_the_confirmed_address_needs_no_link(alice, inbox):
    alice.set_email(NEW)
    inbox.collect()

    assert alice.set_email(OLD)["email_confirmed"]
    assert not any("/confirm" in text for text in mails(inbox).values())


def test_the_owner_is_told_of_each_change(alice, inbox):
    def told():
        return mails(inbox)[OLD]

    app = Authenticator(alice)
    assert "Two-factor sign-in was turned on" in told()
    alice.api("DELETE", "me/two-factor/", {"code": app.code(), "password": PASSWORD})
    assert "Two-factor sign-in was turned off" in told()
    alice.api("POST", "me/password/", {"current_password": PASSWORD, "new_password": PASSWORD})
    assert "password on YOLONews was changed" in told()
    alice.close()
    assert "was closed" in told()


def test_the_profile_form_asks_for_the_password_only_for_the_address(alice):
    alice.send("/settings", about="Hello", email=OLD)

    refused = alice.send("/settings", about="Kept", email=NEW, status=400)

    assert refused.css_first("textarea").text().strip() == "Kept"
    assert (alice.user.about, alice.user.email) == ("Hello", OLD)


@pytest.mark.parametrize("sent_as", ["cookie", "bearer token"])
@pytest.mark.parametrize(
    ("method", "route", "body"),
    [
        ("patch", "me/", {"email": NEW}),
        ("delete", "me/", {}),
        ("post", "me/tokens/", {"name": "Mine", "scopes": ["account"]}),
    ],
)
def test_a_browsers_sign_in_needs_the_password_on_the_api_too(alice, sent_as, method, route, body):
    client = alice.browser
    if sent_as == "bearer token":
        (browser := Person()).send("/login", username="alice", password=PASSWORD)
        client = Client(
            headers={"Authorization": f"Bearer {browser.browser.cookies['auth'].value}"}
        )

    def status(**proof):
        return getattr(client, method)(
            f"/api/{route}", body | proof, "application/json"
        ).status_code

    assert (status(), status(password="wrong")) == (400, 400)
    assert status(password=PASSWORD) < 300


def test_pages_with_private_data_are_not_stored(alice, ada, inbox):
    Person().send("/reset", email="alice")
    private = [
        "/settings",
        "/settings/devices",
        "/saved",
        "/dashboard",
        "/moderation",
        "/board/amr",
    ]
    private += ["/api/me/", "/api/me/export/", inbox.link()]

    def is_stored(path):
        return "no-store" not in ada.browser.get(path)["Cache-Control"]

    assert not any(map(is_stored, private))
    assert all(map(is_stored, ["/", "/submit"]))  # Back keeps one's place, and what was typed


TAKEOVERS = [
    ("PATCH", "me/", {"email": NEW}),
    ("POST", "me/password/", {"current_password": "", "new_password": "the thief's"}),
    ("PUT", "me/two-factor/", {"secret": "A" * 32, "code": "123456"}),
    ("DELETE", "me/two-factor/", {"code": "123456"}),
    ("DELETE", "me/identities/github/", {}),
    ("DELETE", "me/", {}),
]


@pytest.mark.parametrize(("method", "route", "body"), TAKEOVERS)
@pytest.mark.parametrize("has_password", [True, False])
def test_no_token_is_enough_by_itself(redis, bob, method, route, body, has_password):
    made = bob.api("POST", "me/tokens/", {"name": "Script", "scopes": ["account"]})
    if not has_password:  # as for one who joined through a provider
        redis.hset(f"user:{bob.id}", "password", "!")
    before, client = redis.hgetall(f"user:{bob.id}"), Client()
    client.cookies["auth"] = made["token"]  # a new token in a cookie is no fresh sign-in
    bob.token = made["token"]

    answers = [
        bob.request(method, route, body),
        client.generic(method, f"/api/{route}", orjson.dumps(body), "application/json"),
    ]

    wanted = (
        "That takes your current password."
        if has_password
        else "Sign in again with your provider first."
    )
    assert [answer.json()["detail"] for answer in answers] == [wanted] * 2
    assert redis.hgetall(f"user:{bob.id}") == before


def test_an_export_has_private_messages_only_for_a_token_that_may_read_them(alice, bob):
    bob.api("POST", "conversations/", {"to": "alice", "subject": "Harbour", "text": "Pilchards"})

    def export(*scopes):
        token = alice.api("POST", "me/tokens/", {"name": "Script", "scopes": scopes})["token"]
        return str(alice.api("GET", "me/export/", Authorization=f"Bearer {token}"))

    assert not re.search("Harbour|Pilchards", export("account"))
    assert "Pilchards" in export("account", "messages")
    assert alice.page("/settings/devices").css_first("[name=scopes][value=messages]")


@pytest.mark.parametrize("way", ["reset", "change", "operator", "sign out everywhere"])
def test_the_private_feed_address_ends_with_the_tokens(alice, visitor, inbox, way):
    feed = alice.api("PUT", "me/feed-address/")["rss_url"]
    assert visitor.browser.get(feed).status_code == 200

    if way == "reset":
        visitor.send("/reset", email="alice")
        Person().send(inbox.link(), password=PASSWORD)
    elif way == "change":
        alice.api("POST", "me/password/", {"current_password": PASSWORD, "new_password": PASSWORD})
    elif way == "operator":
        Password.objects.recover(alice.user, PASSWORD)
    else:
        alice.send("/logout/everywhere")

    assert visitor.browser.get(feed).status_code == 404
