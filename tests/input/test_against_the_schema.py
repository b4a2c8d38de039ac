"""schemathesis over the whole API. For a deeper run, set EXAMPLES, and PEOPLE as in `alice,ada`."""

import os

import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.support.people import Person
from tests.support.village import Village, rewinder
from yolonews.core.http import fetching

EXAMPLES = int(os.environ.get("EXAMPLES", 2))
PEOPLE = os.environ.get("PEOPLE", "ada").split(",")
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture(autouse=True)
def no_fetching(monkeypatch):
    """A made-up link may hold any address."""

    def refuse(*_, **__):
        raise fetching.FetchFailed

    monkeypatch.setattr(fetching, "fetch", refuse)


def existing(ids, path):
    """Made-up ids would lead to little but 404."""
    return {
        **dict.fromkeys(("post_id", "item_id"), ids["post"]),
        **dict.fromkeys(("number", "user_id"), 1),
        "part_id": ids["draft_link"] if "/links/" in path else 1,
        "comment_id": ids["comment"],
        "news_id": ids["candidate" if "/moderation/" in path else "draft"],
        "poll_id": ids["poll" if path.endswith("/answer/") else "proposal"],
        "banner_id": ids["banner"],
        "kind": "tag" if "/mutes/" in path else "post",
        "name": "dave" if "/moderation/" in path else "alice",
        "channel": "regatta",
        "tag": "sea",
        "domain": "example.org",
    }


def try_out(operation, token, known, rewind):
    cases = st.one_of(
        operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode
    )

    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(cases, st.integers(0, 4))
    def call(case, choice):
        if choice < 4 and case.path_parameters:
            case.path_parameters = {n: known.get(n, v) for n, v in case.path_parameters.items()}
        response = case.call(
            headers={"Authorization": f"Bearer {token}", "Accept-Encoding": "identity"}
        )
        if response.status_code < 300 and case.method != "GET":
            rewind()
        case.validate_response(response, checks=CHECKS)

    call()


@pytest.mark.parametrize("name", PEOPLE)
def test_no_request_gets_a_500_or_an_answer_outside_the_schema(redis, name):
    village, faults = Village(), []
    schema = schemathesis.openapi.from_dict(Person().api("GET", "schema/"))
    schema.app, rewind = get_wsgi_application(), rewinder(redis)

    for operation in (result.ok() for result in schema.get_all_operations()):
        try:
            known = existing(village.ids, operation.path)
            try_out(operation, village.people[name].token, known, rewind)
        except (Exception, BaseExceptionGroup) as fault:
            faults.append(f"{operation.label}: {fault} {getattr(fault, 'exceptions', '')}")

    assert not faults, "\n\n".join(faults)
