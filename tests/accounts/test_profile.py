import hashlib

import pytest

from tests.support.people import PASSWORD
from tests.support.reading import texts
from yolonews.core import audit


def test_the_about_text_is_markdown_on_the_profile(alice, bob, visitor):
    alice.send("/settings", about="I *like* @bob <b>", email="")

    page = visitor.page("/users/ALICE")

    assert texts(page, ".prose") == ["I like @bob <b>"]
    assert page.css_first(".prose a").attributes["href"] == "/users/bob"


def test_only_its_owner_sees_an_email_address(alice, bob):
    alice.set_email("alice@example.org")
    alice.api("PUT", "users/bob/follow/")

    assert alice.api("GET", "users/alice/")["email"] == "alice@example.org"
    for path in ("/users/alice", "/api/users/alice/", "/api/users/bob/followers/"):
        assert "alice@example.org" not in bob.browser.get(path).text


def test_a_change_leaves_the_other_fields_alone(alice):
    alice.api("PATCH", "me/", {"about": "Hello"})

    me = alice.api(
        "PATCH",
        "me/",
        {"email": "alice@example.org", "password": PASSWORD},
    )

    assert (me["about"], me["role"], me["karma"]) == ("Hello", "member", 1)


@pytest.mark.parametrize("change", [{"email": "alice"}, {"about": "a" * 5001}])
def test_a_bad_change_is_refused_and_kept_in_the_form(alice, change):
    ((field, value),) = change.items()
    change = change | {"password": PASSWORD}

    assert list(alice.api("PATCH", "me/", change, status=400)["fields"]) == [field]
    assert value in alice.send("/settings", **change, status=400).css_first("main form").html


def test_the_avatar_is_a_gravatar_with_an_email_and_generated_without(alice, bob):
    digest = hashlib.sha256(b"alice@example.org").hexdigest()

    with_email = alice.set_email("Alice@Example.org")["avatar_url"]
    without = alice.set_email(None)["avatar_url"]

    assert f"gravatar.com/avatar/{digest}".encode().hex() in with_email
    assert without.endswith("/avatars/alice.svg")
    hers, his = (alice.browser.get(f"/avatars/{name}.svg") for name in ("alice", "bob"))
    assert (hers["Content-Type"], hers.content != his.content) == ("image/svg+xml", True)


def test_an_admin_gives_a_role_and_it_is_logged(ada, alice):
    ada.api("PUT", "users/alice/role/", {"role": "editor", "reason": "Writes well"})

    assert alice.api("GET", "me/")["role"] == "editor"
    assert [(e.actor, e.subject, e.reason) for e in audit.newest()] == [
        ("ada", "alice", "Writes well")
    ]


@pytest.mark.parametrize("name", ["alice", "erin", "mona"])
def test_nobody_else_gives_roles(request, bob, name):
    person = request.getfixturevalue(name)

    person.api("PUT", "users/bob/role/", {"role": "editor"}, status=403)
    person.send("/users/bob/role", role="editor", status=403)


def test_the_last_admin_cannot_step_down(ada, alice):
    assert ada.api("PUT", "users/ada/role/", {"role": "member"}, status=409)["code"] == "last_admin"

    ada.send("/users/alice/role", role="admin")

    assert ada.api("PUT", "users/ada/role/", {"role": "member"})["role"] == "member"
