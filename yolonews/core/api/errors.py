from collections.abc import Iterator
from typing import Any

from django.http import HttpResponse
from rest_framework.exceptions import APIException, ValidationError

from ..errors import Invalid, with_status
from ..http import refusal_as_json
from ..store.outages import as_refusal


def _sentences(detail: Any) -> Iterator[str]:
    if isinstance(detail, str):
        yield str(detail)
        return
    for nested in detail.values() if isinstance(detail, dict) else detail:
        yield from _sentences(nested)


def handle_exception(error: Exception, context: object) -> HttpResponse | None:
    refusal = as_refusal(error)
    if isinstance(error, ValidationError) and isinstance(error.detail, dict):
        fields = {
            str(field).replace("non_field_errors", "body"): list(_sentences(detail))
            for field, detail in error.detail.items()
        }
        detail = " ".join(f"{field}: {problems[0]}" for field, problems in fields.items())
        refusal = Invalid(detail, fields=fields)
    elif isinstance(error, APIException):
        refusal = with_status(error.status_code, str(error.detail), error.default_code)
    return refusal_as_json(refusal) if refusal else None
