import pytest

from accounts.joining import SignUp
from tests.support.people import PASSWORD, Person
from tests.support.reading import refusal_on, texts


def sign_up(person, status=201, headers=None, **fields):
    body = {"username": "Dave", "password": PASSWORD, **fields}
    return person.api("POST", "users/", body, status=status, **headers or {})


def test_a_new_member_has_one_karma_and_the_name_as_typed(visitor):
    sign_up(visitor, 400, role="admin", karma=1000)
    sign_up(visitor)

    user = visitor.api("GET", "users/dAVE/")

    assert (user["username"], user["karma"], user["role"]) == ("Dave", 1, "member")
    assert user["created_at"].endswith("Z")


def test_the_form_signs_in_and_goes_on_to_where_the_visitor_was_heading(visitor):
    page = visitor.send("/signup", username="Dave", password=PASSWORD, next="/submit")

    assert (texts(page, "h1"), page.body.attributes["data-user"]) == (["Submit"], "Dave")


def test_a_name_is_taken_whatever_its_case(alice, visitor):
    assert sign_up(visitor, 409, username="ALICE")["code"] == "username_taken"


def test_a_refused_form_says_why_and_keeps_all_but_the_password(alice, visitor):
    page = visitor.send("/signup", username="Alice", password=PASSWORD, status=409)

    assert refusal_on(page) == "That username is taken."
    assert page.css_first("[name=username]").attributes["value"] == "Alice"
    assert PASSWORD not in page.html


@pytest.mark.parametrize(
    ("field", "value", "told"),
    [
        ("username", "d", "2 to 32"),
        ("username", "d" * 33, "2 to 32"),
        ("username", "da ve", "ASCII"),
        ("username", "däve", "ASCII"),
        ("username", "da/ve", "ASCII"),
        ("password", "p" * 7, "8 to 1,024"),
        ("password", "p" * 1025, "8 to 1,024"),
        ("email", "dave", "email address"),
    ],
)
def test_a_value_outside_its_rule_is_told_the_rule(visitor, field, value, told):
    assert told in sign_up(visitor, 400, **{field: value})["fields"][field][0]


@pytest.mark.parametrize(("name", "password"), [("_-", " " * 8), ("d" * 32, "é" * 1024)])
def test_values_at_the_limits_work(visitor, name, password):
    sign_up(visitor, username=name, password=password)

    visitor.api("POST", "auth/login/", {"username": name, "password": password})


def test_passwords_are_stored_salted_and_hashed(redis, alice, bob):
    hashes = {redis.hget(f"user:{person.id}", "password") for person in (alice, bob)}

    assert [stored.partition("$")[0] for stored in hashes] == ["pbkdf2_sha256"] * 2


def test_a_retry_gets_the_same_account_only_with_the_same_password(visitor):
    key = {"Idempotency-Key": "k"}
    first = sign_up(visitor, headers=key)

    assert sign_up(visitor, headers=key) == first
    sign_up(visitor, 409, headers=key, password="another password")


def test_resending_the_form_is_no_way_in_once_the_password_has_changed(visitor):
    form = {"username": "dave", "password": PASSWORD, "idempotency_key": "k"}
    visitor.page("/signup")
    visitor.send("/signup", **form)
    visitor.send("/settings/password", current_password=PASSWORD, new_password="a new password")

    Person().send("/signup", **form, status=409)


def test_the_link_for_the_first_admin_works_once(visitor):
    path = f"/setup/{SignUp.objects.new_setup_token()}"
    visitor.page("/setup/guessed", status=404)

    visitor.send(path, username="root", password=PASSWORD)

    assert visitor.api("GET", "users/root/")["role"] == "admin"
    Person().send(path, username="other", password=PASSWORD, status=404)
    assert SignUp.objects.new_setup_token() is None
