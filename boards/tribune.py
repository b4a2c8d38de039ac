"""The public board as "tribune" chat clients expect it. github.com/devnewton/rfm is their standard."""

from html import escape
from xml.etree import ElementTree

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from accounts.http.access import admit, cookie_visit, signed_in
from accounts.http.authentication import bearer_visit
from accounts.http.pages import Request, page
from accounts.models import Role
from accounts.tokens.cookies import device_name
from accounts.tokens.models import Scope, Visit
from yolonews.core.errors import Forbidden, Invalid, NotSignedIn
from yolonews.core.http import refusal_as_json, require_own_origin
from yolonews.core.store.outages import as_refusal
from yolonews.core.text.validation import CONTROLS, LINE_BREAKS

from . import views
from .markup import render_for_tribune
from .models import PUBLIC_BOARD, Board, Message


def _last_id(fields: QueryDict) -> int:
    last_id = fields.get("last_id") or fields.get("lastId") or "0"
    if not (last_id.isascii() and last_id.isdigit() and len(last_id) < 15):
        raise Invalid.of(last_id=_("last_id must be the id of a message."))
    return int(last_id)


def _rows(last_id: int) -> list[list[str]]:
    """Id, time, user agent, login and message, newest first."""
    return [
        # An entity such as &#9; can put back what was taken out of the typed text.
        [
            str(m.id),
            f"{m.local_time:%Y%m%d%H%M%S}",
            m.user_agent,
            m.author or "",
            CONTROLS.sub("", LINE_BREAKS.sub(" ", render_for_tribune(m.text, m.is_bml))),
        ]
        for m in Message.objects.on(Board(PUBLIC_BOARD), last_id)
    ]


def _tsv(last_id: int) -> HttpResponse:
    # Clients show the user agent as HTML, as they do the message.
    lines = (
        f"{message_id}\t{time}\t{escape(user_agent)}\t{login}\t{message}\n"
        for message_id, time, user_agent, login, message in reversed(_rows(last_id))
    )
    return HttpResponse("".join(lines), "text/tab-separated-values; charset=utf-8")


def _xml(last_id: int) -> HttpResponse:
    board = ElementTree.Element("board", site=settings.SITE_URL, timezone=settings.BOARD_TIME_ZONE)
    for message_id, time, user_agent, login, message in _rows(last_id):
        post = ElementTree.SubElement(board, "post", id=message_id, time=time)
        for tag, text in (("info", user_agent), ("message", message), ("login", login)):
            ElementTree.SubElement(post, tag).text = text
    return HttpResponse(
        ElementTree.tostring(board, "utf-8", xml_declaration=True), "application/xml; charset=utf-8"
    )


@page("GET")
def as_tsv(request: Request) -> HttpResponse:
    return _tsv(_last_id(request.GET))


@page("GET")
def as_xml(request: Request) -> HttpResponse:
    return _xml(_last_id(request.GET))


def _sender(request: HttpRequest) -> Visit:
    if visit := bearer_visit(request):
        return visit
    if not (visit := cookie_visit(request)).user:
        raise NotSignedIn(
            _("Send a token, as `Authorization: Bearer <token>` or as the cookie `auth`.")
        )
    # In place of a CSRF token: no other site's page can make a browser send this Referer.
    require_own_origin(request)
    if not f"{request.headers.get('Referer')}/".startswith(
        f"{request.scheme}://{request.get_host()}/"
    ):
        raise Forbidden(_("With a cookie, send this site's address as the Referer."), "csrf_failed")
    return visit


def _post_from_client(request: HttpRequest) -> HttpResponse:
    visit, last_id = _sender(request), _last_id(request.POST)
    admit(request, visit, Role.MEMBER)
    visit.require(Scope.WRITE)
    message = Message.objects.post(
        signed_in(visit.user),
        PUBLIC_BOARD,
        request.POST.get("message") or request.POST.get("board[message]", ""),
        user_agent=device_name(request),
        is_bml=True,
        idempotency_key=request.headers.get("Idempotency-Key", ""),
    )
    backend = _xml if "xml" in request.headers.get("Accept", "") else _tsv
    response = backend(last_id) if "lastId" in request.POST else HttpResponse()
    response.status_code, response["X-Post-Id"] = 201, message.id
    return response


def _is_from_the_page(request: HttpRequest) -> bool:
    if request.method != "POST":
        return True
    has_csrf_token = "csrfmiddlewaretoken" in request.POST or "X-CSRFToken" in request.headers
    is_a_client = "Referer" in request.headers and not has_csrf_token
    return bool(request.COOKIES) and not (is_a_client or "Authorization" in request.headers)


@csrf_exempt
def public_board(request: HttpRequest) -> HttpResponse:
    """One address serves the page, with its CSRF token, and clients, which have none."""
    if _is_from_the_page(request):
        return csrf_protect(views.board)(request)
    try:
        return _post_from_client(request)
    except Exception as error:
        if refusal := as_refusal(error):
            return refusal_as_json(refusal)
        raise
