from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def site_policy(get_response: View) -> View:
    """What holds for every request: its host and size, and the response's safety headers."""

    def middleware(request: HttpRequest) -> HttpResponse:
        request.get_host()
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and int(length) > settings.MAX_BODY_SIZE:
            raise RequestDataTooBig
        if request.path_info.startswith("/api/") and not request.path_info.endswith("/"):
            request.path_info += "/"
        response = get_response(request)
        response.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
        response.setdefault("Cache-Control", "private, no-cache")
        if not response.streaming:
            response["Content-Length"] = len(response.content)
        return response

    return middleware
