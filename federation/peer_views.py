"""The decorator of the views that answer other servers."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.views.decorators.csrf import csrf_exempt

from yolonews.core.http import refusal_as_json, to_json
from yolonews.core.site import Site
from yolonews.core.store.outages import as_refusal
from yolonews.core.wording import refusal

from .protocol.documents import CONTENT_TYPE, CONTEXT

View = Callable[..., HttpResponse]


def for_peers(method: str) -> Callable[[View], View]:
    """The view also gets the site's settings. While the site doesn't federate, it isn't there."""
    allowed = (method, "HEAD") if method == "GET" else (method,)

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **path: Any) -> HttpResponse:
            if request.method not in allowed:
                return HttpResponseNotAllowed(allowed)
            try:
                if not (site := Site.read()).federates:
                    raise refusal("no_such_item")
                return view(request, site, **path)
            except Exception as error:
                if not (refused := as_refusal(error)):
                    raise
                return refusal_as_json(refused)

        return csrf_exempt(guarded)

    return decorate


def document_response(document: dict[str, Any], status: int = 200) -> HttpResponse:
    return HttpResponse(to_json({"@context": CONTEXT, **document}), CONTENT_TYPE, status)
