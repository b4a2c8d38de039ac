from collections.abc import Callable
from io import BytesIO

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path

from .. import budget, clock, keys, store
from ..caching import Cache
from ..store.outages import best_effort
from . import largest_body, untrusted_proxy

View = Callable[[HttpRequest], HttpResponse]


def _measure_chunked_body(request: HttpRequest) -> None:
    """Django takes a body with no stated length for an empty one."""
    body = request.META["wsgi.input"].read(largest_body(request) + 1)
    request.META["CONTENT_LENGTH"], request._stream = str(len(body)), BytesIO(body)


def _without_stray_slash(request: HttpRequest) -> HttpResponse | None:
    """Pages have no slash at the end, where Django's `APPEND_SLASH` only ever adds one."""
    path = request.path
    if request.method not in ("GET", "HEAD") or not path.endswith("/") or path.startswith("/api/"):
        return None
    if not is_valid_path(path := path.rstrip("/")):
        return None
    query = request.META.get("QUERY_STRING", "")
    return HttpResponsePermanentRedirect(escape_uri_path(path) + (query and f"?{query}"))


_noted_proxy: Cache[str] = Cache(megabytes=1)


def _note_untrusted_proxy(address: str) -> None:
    """For the health page. Anyone can claim to forward, so it is one write a minute at most."""
    if _noted_proxy.get("address", minute := clock.now() // 60) is None:
        _noted_proxy.put("address", address, 0, minute)
        with best_effort():
            store.execute("SET", keys.untrusted_proxy(), address, "EX", clock.HOUR)


def request_limits(get_response: View) -> View:
    """How much text a request may format, and how often it may wait for a Redis that doesn't answer."""

    def middleware(request: HttpRequest) -> HttpResponse:
        store.start_request()
        budget.start_request()
        try:
            return get_response(request)
        finally:
            store.end_request()
            budget.end_request()

    return middleware


def site_policy(get_response: View) -> View:
    """What holds for every request: its host and size, and the response's safety headers."""

    def middleware(request: HttpRequest) -> HttpResponse:
        request.get_host()
        if proxy := untrusted_proxy(request):
            _note_untrusted_proxy(proxy)
        if "HTTP_TRANSFER_ENCODING" in request.META and not request.META.get("CONTENT_LENGTH"):
            _measure_chunked_body(request)
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and int(length) > largest_body(request):
            raise RequestDataTooBig
        if request.path_info.startswith("/api/") and not request.path_info.endswith("/"):
            request.path_info += "/"
        response = get_response(request)
        if response.status_code == 404:
            response = _without_stray_slash(request) or response
        response.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
        response.setdefault("Cache-Control", "private, no-cache")
        if not response.streaming:
            response["Content-Length"] = len(response.content)
        return response

    return middleware
