"""The decorator of every page, and what it adds to the request."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import wraps
from typing import Any, cast
from urllib.parse import SplitResult, unquote, urlencode, urlsplit

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.urls import is_valid_path
from django.utils.translation import gettext as _

from yolonews.core.caching import Topic
from yolonews.core.caching.pages import cache_for_visitors
from yolonews.core.errors import NotSignedIn, Refusal, Unavailable, with_status
from yolonews.core.http import local_path, never_store, query_of, wants_json
from yolonews.core.http.forms import Form, Refused
from yolonews.core.http.paths import path_to
from yolonews.core.languages.codes import clean_languages
from yolonews.core.store import ahead
from yolonews.core.store.outages import as_refusal
from yolonews.core.store.paging import Window
from yolonews.core.text.validation import validated

from ..models import Role, SectionRole, User
from ..tokens.models import Visit
from . import detours
from .access import admit, page_visit, signed_in
from .error_pages import edits_in, form_page, refusal_response, typed_text


class Request(HttpRequest):
    """For type checking: Django's request, as `page` hands it over."""

    visit: Visit
    viewer: User | None
    member: User  # set only where the page demands a role


View = Callable[..., HttpResponse]


def page(
    *methods: str,
    role: Role | SectionRole | None = None,
    shared: bool = False,
    depends_on: Sequence[Topic] = (Topic.POSTS,),
    private: bool | None = None,
    expects: Callable[..., list[ahead.Trip]] | None = None,
) -> Callable[[View], View]:
    """Identifies the reader, checks method, role and throttle, and shows any refusal.

    A `shared` page is the same for all visitors, and is cached for them until the site's settings
    or a topic that it `depends_on` changes. A `private` one is kept in no browser's history; by
    default, those are the pages that need a role. `expects` guesses what the view will ask Redis.
    """
    allowed = {*methods, "HEAD"} if "GET" in methods else set(methods)
    is_private = role is not None if private is None else private

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(http_request: HttpRequest, **path: Any) -> HttpResponse:
            request = cast(Request, http_request)
            try:
                if expects:
                    ahead.expect(expects(request, **path))
                request.visit = page_visit(request)
                request.viewer = request.visit.user
                if elsewhere := detours.taken_by(request, request.visit):
                    return elsewhere
                if request.method not in allowed:
                    return _wrong_method(request, allowed)
                admit(request, request.visit, role)
                if role:
                    request.member = signed_in(request.viewer)
                response = view(request, **path)
                if shared and request.viewer is None:
                    cache_for_visitors(response, request.visit.versions, Topic.SITE, *depends_on)
                elif is_private or request.visit.site.is_for_members:
                    never_store(response)
                return response
            except Exception as error:
                if not (refusal := as_refusal(error)):
                    raise
                return _refuse(request, refusal)

        guarded.only_shows = methods == ("GET",) and not private  # type: ignore[attr-defined]
        return guarded

    return decorate


def _refuse(request: Request, refusal: Refusal) -> HttpResponse:
    if wants_json(request) or hasattr(request, "refused"):
        return refusal_response(request, refusal)
    if isinstance(refusal, NotSignedIn):
        return refusal_response(request, refusal) if typed_text(request) else _to_login(request)
    in_place = request.method == "POST" and show_in_place(request, refusal, form_page(request))
    return in_place or refusal_response(request, refusal)


def show_in_place(request: HttpRequest, refusal: Refusal, address: str) -> HttpResponse | None:
    """Shows the page that a form was on, with the refusal and what was typed, if it can be shown."""
    parts, typed = urlsplit(address), typed_text(request)
    if not (match := is_valid_path(unquote(parts.path))) or isinstance(refusal, Unavailable):
        return None
    again = copy(request)
    again.method, again.path, again.resolver_match = "GET", unquote(parts.path), match
    again.META = request.META | {"QUERY_STRING": parts.query}
    again.GET, again.POST = QueryDict(parts.query), QueryDict()
    again.refused = Refused(refusal, typed | edits_in(request), request.path)  # type: ignore[attr-defined]
    response: HttpResponse = match.func(again, **match.kwargs)
    if response.status_code != 200 or not response["Content-Type"].startswith("text/html"):
        return None
    # If the form is gone from that page, so would be the words. The error page shows them.
    if any(f'name="{field}"'.encode() not in response.content for field in typed):
        return None
    response.status_code = refusal.status
    for name, value in refusal.headers.items():
        response[name] = value
    return never_store(response)


def _wrong_method(request: Request, allowed: set[str]) -> HttpResponse:
    refusal = with_status(
        405,
        _("This address doesn't take %(method)s.") % {"method": request.method},
        "method_not_allowed",
    )
    response = refusal_response(request, refusal)
    response["Allow"] = ", ".join(sorted(allowed))
    return response


def _to_login(request: Request) -> HttpResponse:
    destination = form_page(request) or "/" if request.method == "POST" else request.get_full_path()
    return HttpResponseRedirect(f"{path_to('login')}?{urlencode({'next': destination})}")


def next_path(request: HttpRequest, fallback: str = "/") -> str:
    return local_path(request.POST.get("next") or request.GET.get("next"), fallback)


def referrer_of(request: HttpRequest) -> SplitResult:
    try:
        return urlsplit(request.headers.get("Referer", ""))
    except ValueError:
        return urlsplit("")


def came_from(request: HttpRequest) -> str:
    """For the masthead's links, which are the same on all pages. A form is no place to go back to."""
    referrer = referrer_of(request)
    match = referrer.netloc == request.get_host() and is_valid_path(unquote(referrer.path))
    if not (match and getattr(match.func, "only_shows", False)):
        return "/"
    return local_path(referrer._replace(scheme="", netloc="").geturl())


def go_back(request: HttpRequest, fallback: str = "/", anchor: str = "") -> HttpResponse:
    """After a button: back to the page that it was on."""
    return HttpResponseRedirect(next_path(request, fallback) + (f"#{anchor}" if anchor else ""))


def window(request: HttpRequest) -> Window:
    query = query_of(request)
    codes = (
        validated("language", clean_languages, query["language"]) if query.get("language") else ()
    )
    return Window(query.get("cursor") or None, languages=codes)


def layout_context(request: HttpRequest) -> dict[str, Any]:
    visit = getattr(request, "visit", None) or Visit()
    context = {"visit": visit, "site": visit.site, "viewer": visit.user}
    if refused := getattr(request, "refused", None):
        context |= {
            "refused": refused.refusal,
            "form": getattr(request, "form", None) or Form(request),
        }
    return context
