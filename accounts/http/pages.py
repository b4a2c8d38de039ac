"""The decorator of every page, and what it adds to the request."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, cast
from urllib.parse import urlencode

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from yolonews.core.caching import Topic
from yolonews.core.caching.pages import cache_for_visitors
from yolonews.core.errors import NotSignedIn, with_status
from yolonews.core.http import local_path, never_store, query_of, wants_json
from yolonews.core.http.paths import path_to
from yolonews.core.store.outages import as_refusal
from yolonews.core.store.paging import Window

from ..models import Role, User
from ..tokens.models import Visit
from .access import admit, page_visit, signed_in
from .error_pages import refusal_response, typed_text


class Request(HttpRequest):
    """For type checking: Django's request, as `page` hands it over."""

    visit: Visit
    viewer: User | None
    member: User  # set only where the page demands a role


View = Callable[..., HttpResponse]


def page(
    *methods: str,
    role: Role | None = None,
    shared: bool = False,
    depends_on: Sequence[Topic] = (Topic.POSTS,),
    private: bool | None = None,
) -> Callable[[View], View]:
    """Identifies the reader, checks method, role and throttle, and shows any refusal.

    A `shared` page is the same for all visitors, and is cached for them until the site's settings
    or a topic that it `depends_on` changes. A `private` one is kept in no browser's history; by
    default, those are the pages that need a role.
    """
    allowed = {*methods, "HEAD"} if "GET" in methods else set(methods)
    is_private = role is not None if private is None else private

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(http_request: HttpRequest, **path: Any) -> HttpResponse:
            request = cast(Request, http_request)
            try:
                request.visit = page_visit(request)
                request.viewer = request.visit.user
                if request.method not in allowed:
                    return _wrong_method(request, allowed)
                admit(request, request.viewer, role)
                if role:
                    request.member = signed_in(request.viewer)
                response = view(request, **path)
                if shared and request.viewer is None:
                    cache_for_visitors(response, request.visit.versions, Topic.SITE, *depends_on)
                elif is_private:
                    never_store(response)
                return response
            except Exception as error:
                if not (refusal := as_refusal(error)):
                    raise
                if (
                    isinstance(refusal, NotSignedIn)
                    and not wants_json(request)
                    and not typed_text(request)
                ):
                    return _to_login(request)
                return refusal_response(request, refusal)

        return guarded

    return decorate


def _wrong_method(request: Request, allowed: set[str]) -> HttpResponse:
    refusal = with_status(405, f"This address doesn't take {request.method}.", "method_not_allowed")
    response = refusal_response(request, refusal)
    response["Allow"] = ", ".join(sorted(allowed))
    return response


def _to_login(request: Request) -> HttpResponse:
    destination = next_path(request) if request.method == "POST" else request.get_full_path()
    return HttpResponseRedirect(f"{path_to('login')}?{urlencode({'next': destination})}")


def next_path(request: HttpRequest, fallback: str = "/") -> str:
    return local_path(request.POST.get("next") or request.GET.get("next"), fallback)


def go_back(request: HttpRequest, fallback: str = "/", anchor: str = "") -> HttpResponse:
    """After a button: back to the page that it was on."""
    return HttpResponseRedirect(next_path(request, fallback) + (f"#{anchor}" if anchor else ""))


def window(request: HttpRequest) -> Window:
    return Window(query_of(request).get("cursor") or None)


def layout_context(request: HttpRequest) -> dict[str, Any]:
    visit = getattr(request, "visit", None) or Visit()
    notices = get_messages(request) if "messages" in request.COOKIES else ()
    return {"visit": visit, "site": visit.site, "viewer": visit.user, "notices": notices}
