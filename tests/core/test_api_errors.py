import pytest
from django.test import Client

from tests.support.people import PASSWORD


def send_raw(person, method, route, content, content_type="application/json"):
    headers = {"Authorization": f"Bearer {person.token}"}
    return Client().generic(method, f"/api/{route}", content, content_type, headers=headers)


@pytest.mark.parametrize(
    ("method", "route", "body", "field"),
    [
        ("POST", "posts/", {}, "title"),
        ("POST", "posts/", {"title": None}, "title"),
        ("POST", "posts/", {"title": ["A"]}, "title"),
        ("POST", "posts/", {"title": "A\x00"}, "title"),
        ("POST", "posts/", {"title": "A", "url": {}}, "url"),
        ("POST", "posts/", {"title": "A", "tags": "redis"}, "tags"),
        ("POST", "posts/", {"title": "A", "tags": [None]}, "tags"),
        ("POST", "posts/", ["A"], "body"),
        ("PUT", "posts/1/vote/", {"value": 2}, "value"),
        ("PUT", "posts/1/vote/", {"value": True}, "value"),
        ("PUT", "posts/1/vote/", {"value": 0.5}, "value"),
        ("POST", "posts/1/comments/", {"text": "A", "parent_id": 10**15}, "parent_id"),
        ("POST", "posts/1/comments/", {"text": "A", "parent_id": 0}, "parent_id"),
        ("PUT", "posts/1/subscription/", {"state": "loud"}, "state"),
        ("POST", "users/", {"username": "dave"}, "password"),
        ("POST", "auth/login/", {"password": PASSWORD}, "username"),
        ("GET", "posts/?sort=worst", None, "sort"),
        ("GET", "posts/?limit=0", None, "limit"),
        ("GET", "posts/?limit=101", None, "limit"),
        ("GET", "posts/?limit=many", None, "limit"),
        ("GET", "posts/?cursor=-1", None, "cursor"),
        ("GET", "posts/?sort=latest&cursor=1.2.3_4", None, "cursor"),
        ("GET", "posts/1/comments/?cursor=99", None, "cursor"),
        ("GET", "feed/?cursor=nan_1", None, "cursor"),
    ],
)
def test_bad_input_names_its_field(alice, method, route, body, field):
    alice.submit()

    error = alice.api(method, route, body, status=400)

    assert (error["code"], list(error["fields"])) == ("invalid", [field])
    assert error["detail"]


def test_every_bad_field_is_named_at_once(alice):
    error = alice.api("POST", "posts/", {"title": "", "url": "no", "tags": ["?"]}, status=400)

    assert set(error["fields"]) == {"title", "url", "tags"}


@pytest.mark.parametrize("content", [b"{", b"null", b"\xff", b'{"title": "\\ud800"}', b"NaN"])
def test_a_body_that_is_no_json_object_is_refused(alice, content):
    response = send_raw(alice, "POST", "posts/", content)

    assert (response.status_code, list(response.json()["fields"])) == (400, ["body"])


def test_a_deeply_nested_value_is_refused(alice):
    content = b'{"value": ' + b"[" * 1000 + b"]" * 1000 + b"}"

    assert send_raw(alice, "PUT", "posts/1/vote/", content).status_code == 400


@pytest.mark.parametrize(
    ("method", "route", "status", "code"),
    [
        ("GET", "nothing/", 404, "not_found"),
        ("GET", "posts/99/", 404, "not_found"),
        ("GET", f"posts/{10**30}/", 404, "not_found"),
        ("GET", "comments/99/", 404, "not_found"),
        ("GET", "users/nobody/", 404, "not_found"),
        ("GET", "feed/99/", 404, "not_found"),
        ("DELETE", "posts/", 405, "method_not_allowed"),
        ("GET", "me/", 401, "not_signed_in"),
        ("POST", "posts/", 401, "not_signed_in"),
    ],
)
def test_an_error_has_a_code_and_a_sentence(visitor, method, route, status, code):
    error = visitor.api(method, route, status=status)

    assert error["code"] == code
    assert error["detail"].endswith(".")


def test_a_form_sent_to_the_api_is_told_of_its_media_type(alice):
    response = send_raw(alice, "POST", "posts/", b"title=A", "application/x-www-form-urlencoded")

    assert (response.status_code, response.json()["code"]) == (415, "unsupported_media_type")


def test_a_body_past_the_limit_is_told_the_limit(alice):
    error = alice.api("POST", "posts/", {"title": "A", "text": "a" * 2**21}, status=413)

    assert (error["code"], error["detail"]) == ("too_large", "A request can be at most 2 MB.")


def test_the_trailing_slash_is_optional(alice):
    post = alice.api("POST", "posts", {"title": "A story"}, status=201)

    assert alice.ids("posts") == [post["id"]]


def test_a_browser_gets_json_too(visitor):
    assert visitor.request("GET", "posts/", Accept="text/html").json()["next"] is None
