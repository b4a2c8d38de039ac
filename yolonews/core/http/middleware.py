from collections.abc import Callable
from io import BytesIO

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path

from . import largest_body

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


def site_policy(get_response: View) -> View:
    """What holds for every request: its host and size, and the response's safety headers."""

    def middleware(request: HttpRequest) -> HttpResponse:
        request.get_host()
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
