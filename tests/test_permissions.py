"""Walks `permissions.txt`. Each request meets the same site, whatever the last one did."""

from collections import defaultdict
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import orjson
import pytest
from django.urls import get_resolver, resolve

from tests.support.people import PASSWORD, Person
from tests.support.surface import routes
from tests.support.village import IMAGE, Village, logo, rewinder

METHODS = {"GET", "POST", "PUT", "PATCH", "DELETE"}
COLUMNS = ("visitor", "bob", "alice", "erin", "mona", "ada")
# Every write is sent all of these, so that only its sender's rights can refuse it.
FIELDS = {
    **dict.fromkeys(("title", "text", "message", "reason", "name"), "Words"),
    **dict.fromkeys(("password", "current_password", "new_password"), PASSWORD),
    **dict.fromkeys(("code", "token", "secret"), "wrong"),
    "username": "frank",
    "email": "frank@example.org",
    "url": "https://example.org/new",
    "domain": "example.net",
    "lang": "en",
    "role": "editor",
    "value": "1",
    "days": "1",
    "logo": logo(),
}
LISTS = {
    "items": ["post-1"],
    "usernames": ["bob"],
    "names": [],
    "answers": ["Yes", "No"],
    "events": ["user.created"],
}


def rows():
    for line in Path(__file__).with_name("permissions.txt").read_text().splitlines():
        if line.startswith("= "):
            expected = line.split()[1:]
        elif line and not line.startswith("#"):
            methods, path, *fields = line.split()
            for method in methods.split(","):
                yield method, path, "&".join(fields), expected


def answer_of_api(client, person, method, path, body):
    """Sends it again without the fields that the route doesn't take."""
    headers = {"Authorization": f"Bearer {person.token}"} if person.token else {}
    response = client.generic(method, path, orjson.dumps(body), "application/json", headers=headers)
    if b"takes no such field" not in response.content:
        return response
    known = {name: body[name] for name in body.keys() - response.json()["fields"].keys()}
    return answer_of_api(client, person, method, path, known)


def outcome(client, person, method, path, fields):
    client.cookies.clear()  # some pages sign it in or out
    if path.startswith("/api/"):
        response = answer_of_api(client, person, method, path, FIELDS | LISTS | fields)
    else:
        client.cookies.load({"auth": person.token} if person.token else {})
        body = urlencode(FIELDS | {"answers": "Yes\nNo"} | fields)
        response = client.generic(method, path, body, "application/x-www-form-urlencoded")
    if response.get("Location", "").startswith("/login?next="):
        return "401"
    return "ok" if response.status_code < 400 else str(response.status_code)


@pytest.fixture
def village():
    village = Village()
    village.people["visitor"] = Person()
    village.ids |= {"image": IMAGE, "image_hex": IMAGE.encode().hex()}
    return village


def test_every_route_and_method_is_in_the_table(client, village):
    listed, examples = defaultdict(set), {}
    for method, path, *_ in rows():
        route = resolve(urlsplit(path := path.format(**village.ids)).path).route
        listed[route].add(method)
        examples[route] = path

    assert {route for route, _ in routes(get_resolver().url_patterns)} - set(listed) == set()
    assert [
        (method, path)
        for route, path in examples.items()
        for method in METHODS - listed[route]
        if outcome(client, village.people["ada"], method, path, {}) != "405"
    ] == []


def test_each_person_gets_what_the_table_says(redis, client, village):
    rewind, wrong = rewinder(redis), []

    for method, path, fields, expected in rows():
        sent, got = dict(parse_qsl(fields.format(**village.ids), keep_blank_values=True)), []
        for name in COLUMNS:
            got.append(
                outcome(client, village.people[name], method, path.format(**village.ids), sent)
            )
            if method != "GET" and got[-1] == "ok":
                rewind()
        if got != expected:
            wrong.append(f"{method} {path} {fields} = {' '.join(got)}")

    assert not wrong, "\n".join(wrong)
