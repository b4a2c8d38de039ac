"""The public board as "tribune" chat clients expect it."""

from xml.etree import ElementTree

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from accounts.entrances.access import admit, signed_in
from accounts.entrances.authentication import bearer_visit
from accounts.entrances.pages import Request, page
from accounts.models import Role
from accounts.tokens.cookies import device_name
from yolonews.core.errors import Invalid, NotSignedIn
from yolonews.core.http import refusal_as_json
from yolonews.core.outages import as_refusal
from yolonews.core.validation import CONTROLS, LINE_BREAKS

from . import views
from .markup import render_for_tribune
from .models import PUBLIC_BOARD, Board, Message


def _rows(request: Request) -> list[list[str]]:
    """Id, time, user agent, login and message, newest first."""
    last_id = request.GET.get("last_id") or "0"
    if not (last_id.isascii() and last_id.isdigit() and len(last_id) < 15):
        raise Invalid.of(last_id="last_id must be the id of a message.")
    return [
        # An entity such as &#9; can put back what was taken out of the typed text.
        [
            str(m.id),
            f"{m.local_time:%Y%m%d%H%M%S}",
            m.user_agent,
            m.author or "",
            CONTROLS.sub("", LINE_BREAKS.sub(" ", render_for_tribune(m.text))),
        ]
        for m in Message.objects.on(Board(PUBLIC_BOARD), int(last_id))
    ]


@page("GET")
def as_tsv(request: Request) -> HttpResponse:
    lines = ("\t".join(row) + "\n" for row in reversed(_rows(request)))
    return HttpResponse("".join(lines), "text/tab-separated-values; charset=utf-8")


@page("GET")
def as_xml(request: Request) -> HttpResponse:
    board = ElementTree.Element("board", site=settings.SITE_URL, timezone=settings.BOARD_TIME_ZONE)
    for message_id, time, user_agent, login, message in _rows(request):
        post = ElementTree.SubElement(board, "post", id=message_id, time=time)
        for tag, text in (("info", user_agent), ("message", message), ("login", login)):
            ElementTree.SubElement(post, tag).text = text
    return HttpResponse(
        ElementTree.tostring(board, "utf-8", xml_declaration=True), "application/xml; charset=utf-8"
    )


def _post_from_client(request: HttpRequest) -> HttpResponse:
    if not (visit := bearer_visit(request)):
        raise NotSignedIn("Send a token as `Authorization: Bearer <token>`.")
    admit(request, visit.user, Role.MEMBER)
    text = request.POST.get("message") or request.POST.get("board[message]", "")
    message = Message.objects.post(
        signed_in(visit.user),
        PUBLIC_BOARD,
        text,
        user_agent=device_name(request),
        idempotency_key=request.headers.get("Idempotency-Key", ""),
    )
    return HttpResponse(status=201, headers={"X-Post-Id": message.id})


@csrf_exempt
def public_board(request: HttpRequest) -> HttpResponse:
    """One address serves the page, with its cookie and CSRF, and clients, with their token."""
    if request.method != "POST" or (request.COOKIES and "Authorization" not in request.headers):
        return csrf_protect(views.board)(request)
    try:
        return _post_from_client(request)
    except Exception as error:
        if refusal := as_refusal(error):
            return refusal_as_json(refusal)
        raise
