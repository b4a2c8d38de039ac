import re

import pytest
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema

from tests.support.people import Person

ODD_VALUES = [None, "", "\u202e\x1b%s", "9" * 400, -(2**63), 1e300, [[]], {"a": {}}]
PLAUSIBLE = {"integer": 1, "boolean": True, "array": []}


@pytest.fixture(scope="module")
def schema(redis_server):
    GENERATOR_STATS.reset()
    return Person().api("GET", "schema/")


def operations(schema):
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            yield method.upper(), path.removeprefix("/api/"), operation


def properties(schema, part):
    reference = part.get("content", {}).get("application/json", {}).get("schema", {}).get("$ref")
    shape = schema["components"]["schemas"][reference.rpartition("/")[2]] if reference else {}
    return shape.get("properties", {})


def test_the_schema_is_valid_and_made_without_warnings(schema):
    validate_schema(schema)

    assert not GENERATOR_STATS


def test_each_operation_has_a_summary_its_errors_and_a_name_of_its_own(schema):
    names = [operation["operationId"] for *_, operation in operations(schema)]

    assert len(names) == len(set(names))
    assert all(o["summary"] and "4XX" in o["responses"] for *_, o in operations(schema))


@pytest.mark.parametrize(
    ("path", "route"),
    [
        ("/api/posts/{post_id}/", "posts/1/"),
        ("/api/comments/{comment_id}/", "comments/2/"),
        ("/api/me/", "me/"),
        ("/api/feed/", "feed/"),
    ],
)
def test_answers_have_the_fields_that_the_schema_gives(schema, alice, path, route):
    alice.comment(alice.submit())

    described = properties(schema, schema["paths"][path]["get"]["responses"]["200"])

    assert set(alice.api("GET", route)) == set(described)


def test_no_odd_value_in_any_field_breaks_the_site(schema, alice):
    alice.comment(alice.submit())
    known = {"name": "alice", "comment_id": "2"}

    for method, path, operation in operations(schema):
        route = re.sub(r"\{(\w+)\}", lambda part: known.get(part[1], "1"), path)
        fields = properties(schema, operation.get("requestBody", {}))
        body = {name: PLAUSIBLE.get(field.get("type"), "text") for name, field in fields.items()}
        for name in fields:
            for value in ODD_VALUES:
                response = alice.request(method, route, body | {name: value})
                assert response.status_code < 500, (method, route, name, value)


def test_no_odd_address_breaks_the_site(schema, alice):
    for method, path, _ in operations(schema):
        if "{" in path or method == "GET":
            for odd in ("0", "%00", "%F0%9F%9A%80", "9" * 14):
                route = re.sub(r"\{\w+\}", odd, path) + f"?cursor={odd}"
                assert alice.request(method, route).status_code < 500, (method, route)
