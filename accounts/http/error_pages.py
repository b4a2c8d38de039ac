"""How a refusal or a fault is shown, as a page or as JSON."""

import re

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.http import HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from yolonews.core.errors import Forbidden, NotFound, Refusal, TooLarge, with_status
from yolonews.core.http import largest_body, local_path, refusal_as_json, wants_json
from yolonews.core.store.outages import best_effort
from yolonews.core.text import formats

from . import detours
from .access import page_visit

HEADINGS = {
    401: gettext_lazy("Sign in first"),
    403: gettext_lazy("Not allowed"),
    404: gettext_lazy("Nothing here"),
    413: gettext_lazy("Too large"),
    429: gettext_lazy("Not so fast"),
    500: gettext_lazy("Something broke"),
    503: gettext_lazy("Back in a moment"),
}
NOT_TYPED = re.compile(
    r"csrfmiddlewaretoken|idempotency_key|next|page|was_.*|seen.*|confirmed|force|value|action|preview|version|code|secret|ticket|scopes|unlink|.*_id|.*password"
)


def typed_text(request: HttpRequest) -> dict[str, str]:
    """What the reader wrote into the form that they sent, secrets aside."""
    try:
        fields = request.POST.dict()
    except (SuspiciousOperation, MultiPartParserError):
        return {}
    changed = {name: text for name, text in fields.items() if text != fields.get(f"was_{name}")}
    return {name: text for name, text in changed.items() if text and not NOT_TYPED.fullmatch(name)}


def edits_in(request: HttpRequest) -> dict[str, str]:
    """The fields of an `EditForm` that were changed or emptied, each with what it was."""
    sent = request.POST
    shown = (name.removeprefix("was_") for name in sent if name.startswith("was_"))
    changed = [name for name in shown if name in sent and sent[name] != sent[f"was_{name}"]]
    return {field: str(sent[field]) for name in changed for field in (name, f"was_{name}")}


def form_page(request: HttpRequest) -> str:
    """The address of the page that a form was sent from; empty if the form doesn't say."""
    try:
        return local_path(request.POST.get("page") or request.POST.get("next"), "")
    except (SuspiciousOperation, MultiPartParserError):
        return ""


def refusal_response(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if wants_json(request):
        return refusal_as_json(refusal)
    context = {
        "refusal": refusal,
        "heading": HEADINGS.get(refusal.status, _("That didn't work")),
        "typed": typed_text(request),
        "way_back": form_page(request),
    }
    response = render(request, "error.html", context, status=refusal.status)
    for name, value in refusal.headers.items():
        response[name] = value
    return response


def _identify(request: HttpRequest) -> None:
    """Before any sentence is made, since it also chooses the member's language."""
    if not wants_json(request):
        with best_effort():
            request.visit = page_visit(request)  # type: ignore[attr-defined]


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    _identify(request)
    if isinstance(exception, RequestDataTooBig):
        if request.content_type == "multipart/form-data":
            detail = _("A file can be at most %(size)s.") % {
                "size": formats.size(settings.MAX_UPLOAD_SIZE)
            }
        else:
            detail = _("A request can be at most %(size)s.") % {
                "size": formats.size(largest_body(request))
            }
        return refusal_response(request, TooLarge(detail))
    detail = _("The request is malformed, or names a host that is not in YOLONEWS_SITE_URL.")
    return refusal_response(request, Refusal(detail))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    _identify(request)
    return refusal_response(request, Forbidden(_("You can't do that.")))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    with best_effort():
        if not request.path.startswith("/api/") and (
            elsewhere := detours.taken_by(request, page_visit(request))
        ):
            return elsewhere
    _identify(request)
    return refusal_response(request, NotFound(_("There is nothing at this address.")))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    _identify(request)
    detail = _("This form is out of date, or cookies are off. Reload its page and send it again.")
    return refusal_response(request, Forbidden(detail, "csrf_failed"))


def server_error(request: HttpRequest) -> HttpResponse:
    detail = _("The fault is ours, and it has been logged. Try again in a moment.")
    return refusal_response(request, with_status(500, detail, "server_error"))
