"""Each operation of the API succeeds at least once, with an answer that fits the schema."""

import re
from urllib.parse import parse_qsl, urlsplit

import jsonschema
import pytest
from django.urls import resolve

from tests.accounts.conftest import github  # noqa: F401
from tests.support.authenticator import Authenticator
from tests.support.mail import token_of
from tests.support.people import PASSWORD, Person
from tests.support.push import Device
from tests.support.village import IMAGE, Village, picture, rewinder
from tests.test_permissions import COLUMNS, FIELDS, LISTS, rows


def with_nulls(shape):
    """OpenAPI 3.0's `nullable`, as JSON Schema says it."""
    if not isinstance(shape, dict):
        return shape
    plain = {name: with_nulls(part) for name, part in shape.items()}
    return {"anyOf": [plain, {"type": "null"}]} if shape.get("nullable") is True else plain


@pytest.fixture
def untried(monkeypatch):
    """The operations that have not succeeded yet. Each success is checked against the schema."""
    schema, request = with_nulls(Person().api("GET", "schema/")), Person.request
    left = {(method, path) for path, methods in schema["paths"].items() for method in methods}

    def request_and_check(person, method, route, body=None, **headers):
        response = request(person, method, route, body, **headers)
        path = re.sub(r"<\w+:(\w+)>", r"{\1}", f"/{resolve(urlsplit(f'/api/{route}').path).route}")
        if response.status_code < 300 and path in schema["paths"]:
            declared = schema["paths"][path][method.lower()]["responses"][str(response.status_code)]
            if response.content:
                shape = declared["content"]["application/json"]["schema"]
                jsonschema.Draft7Validator({**schema, "allOf": [shape]}).validate(response.json())
            left.discard((method.lower(), path))
        return response

    monkeypatch.setattr(Person, "request", request_and_check)
    return left


def do_what_the_table_allows(village, rewind):
    people = village.people | {"visitor": Person()}
    ids = village.ids | {"image": IMAGE, "image_hex": ""}
    for method, path, fields, expected in rows():
        if path.startswith("/api/") and "ok" in expected:
            sent = FIELDS | LISTS | dict(parse_qsl(fields.format(**ids), True))
            person = people[COLUMNS[expected.index("ok")]]
            route = path.format(**ids).removeprefix("/api/")
            if b"takes no such field" in (refused := person.request(method, route, sent)).content:
                person.request(
                    method,
                    route,
                    {n: sent[n] for n in sent.keys() - refused.json()["fields"].keys()},
                )
            rewind()


def test_every_operation_succeeds(untried, redis, inbox, github):  # noqa: F811
    village = Village()
    alice, mona, ids = village.people["alice"], village.people["mona"], village.ids
    alice.api("POST", "auth/confirm-email/", {"token": token_of(inbox.link())})
    do_what_the_table_allows(village, rewinder(redis))

    village.people["ada"].api("POST", "moderation/users/alice/reset/", {"password": PASSWORD})
    inbox.collect()

    # Those that need a secret, or something done just before.
    for part in ("", "paragraphs/1/", f"links/{ids['draft_link']}/"):
        for method in ("PUT", "DELETE"):
            alice.api(method, f"news/{ids['draft']}/{part}lock/")
    alice.api("DELETE", f"me/tokens/{alice.api('POST', 'me/tokens/', {'name': 'a'})['id']}/")
    mona.api("PUT", "moderation/tags/old/", {})
    mona.api("POST", "moderation/tags/old/merge/", {"into": "new"})
    mona.api("PUT", f"moderation/comments/{mona.comment({'id': ids['diary']})['id']}/official/")
    alice.upload(picture(colour="red"))
    alice.api("PUT", "me/avatar/", picture())
    mona.api("PUT", "moderation/users/bob/ban/", {"reason": "Spam."})
    alice.api("POST", "me/push-subscriptions/", Device("https://push.example/1").subscription)
    Person().api(
        "POST", "auth/banned/appeal/", {"username": "bob", "password": PASSWORD, "text": "Why?"}
    )
    for method in ("POST", "DELETE"):
        Person().api(method, "auth/banned/", {"username": "bob", "password": PASSWORD})
    github.visit(alice)
    alice.send("/login/finish", password=PASSWORD)
    alice.api("DELETE", "me/identities/github/", {"password": PASSWORD})
    alice.api(
        "DELETE", "me/two-factor/", {"code": Authenticator(alice).code(), "password": PASSWORD}
    )
    mona.set_email("mona@example.org")
    mona.api("POST", "me/confirmation/")
    alice.api("POST", "auth/login/", {"username": "alice", "password": PASSWORD})
    inbox.collect()
    alice.api("POST", "auth/password-reset/", {"email": "alice"})
    alice.api(
        "PUT", "auth/password-reset/", {"token": token_of(inbox.link()), "password": PASSWORD}
    )

    assert sorted(untried) == []
