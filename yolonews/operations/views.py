from contextlib import suppress
from functools import cache

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from yolonews.core.errors import Unavailable
from yolonews.core.http import conditional, json_response, refusal_as_json, to_json, untrusted_proxy
from yolonews.core.store import health
from yolonews.core.store.outages import RETRY_AFTER


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    if not health.is_answering():
        return refusal_as_json(Unavailable("Redis doesn't answer.", retry_after=RETRY_AFTER))
    with suppress(signing.BadSignature):  # `doctor` asks how its request arrived
        signing.loads(request.GET.get("check", ""), salt="doctor", max_age=60)
        is_forwarded = "X-Forwarded-For" in request.headers
        seen = {"untrusted_proxy": untrusted_proxy(request), "is_forwarded": is_forwarded}
        return json_response({"status": "ok", "seen": seen})
    return json_response({"status": "ok"})


@require_safe
def api_browser(request: HttpRequest) -> HttpResponse:
    response = render(request, "operations/api_browser.html")
    # Swagger UI sets style attributes.
    response["Content-Security-Policy"] = (
        f"{settings.CONTENT_SECURITY_POLICY}; style-src 'self' 'unsafe-inline'"
    )
    return response


@cache
def _schema() -> bytes:
    from drf_spectacular.generators import SchemaGenerator  # here, since few requests need it

    return to_json(SchemaGenerator().get_schema(public=True))


@require_safe
def api_schema(request: HttpRequest) -> HttpResponse:
    return conditional(request, HttpResponse(_schema(), "application/json"))
