"""What `base.html` puts around every page, and the cached frames of lists and threads."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse
from django.template.loader import get_template
from jinja2 import StrictUndefined

from accounts.http.pages import Request
from accounts.tokens.models import Visit
from yolonews.core import languages
from yolonews.core.caching import Cache
from yolonews.core.caching.fragments import fragment, macro
from yolonews.core.caching.frames import Frame, Part, Slots, slot
from yolonews.core.http.csrf import csrf_field
from yolonews.core.http.paths import path_to
from yolonews.core.site import Site
from yolonews.core.text import formats

from .items import Item
from .sections.models import NO_SECTIONS, Section

TABS = frozenset(
    ("top", "sections", "latest", "timeline", "comments", "public_board", "newsroom", "polls")
)
# These belong to Top.
ORDERS = frozenset(("active", "best", "best_of_the_week", "ask", "show", "yesterday", "day"))
# A frame is shared, so its template fails if it asks who is reading.
UNKNOWN_IN_A_FRAME = {
    name: StrictUndefined(name=name)
    for name in ("request", "visit", "viewer", "csrf_input", "csrf_token")
}
KEY_SIZE = 4000  # an estimate in bytes

_frames: Cache[Frame] = Cache(megabytes=16)


class Layout(NamedTuple):
    """All that the layout may depend on, besides the locale and the `personal_parts`."""

    site: Site
    tab: str
    has_sections: bool
    is_member: bool = False
    has_a_desk: bool = False
    theme: str = "auto"


def layout_of(request: HttpRequest, visit: Visit) -> Layout:
    user, route = visit.user, request.resolver_match and request.resolver_match.url_name
    tab = request.path if route in TABS else path_to("top") if route in ORDERS else ""
    directory = Section.objects.directory(visit.versions) if visit.stored_versions else NO_SECTIONS
    has_sections = directory.has_public or bool(directory.sections and directory.known_to(user))
    if user is None:
        return Layout(visit.site, tab, has_sections)
    return Layout(visit.site, tab, has_sections, True, user.has_a_desk, user.theme)


def _notices(request: HttpRequest, visit: Visit) -> str:
    refused = getattr(request, "refused", None)
    messages = list(get_messages(request)) if "messages" in request.COOKIES else ()
    sanctions = visit.user.sanctions if visit.user else ()
    if not (refused or messages or sanctions):
        return ""
    refusal = refused and refused.refusal
    return macro("layout.html", "notices")(refusal, request.get_full_path(), messages, sanctions)


def personal_parts(request: HttpRequest, visit: Visit) -> dict[str, Part]:
    parts: dict[str, Part] = {"push_id": visit.push_id, "notices": _notices(request, visit)}
    if user := visit.user:
        parts |= {
            "user_id": user.id,
            "username": user.username,
            "karma": formats.number(user.karma),
            "unread": visit.unread_notifications or "",
            "stylesheet": user.stylesheet and fragment("layout.html", "own_style", user.stylesheet),
            "csrf": csrf_field(request),
            "here": request.get_full_path(),
        }
    return parts


def render_framed(
    request: Request, template: str, parts: Mapping[str, Part], **context: Hashable
) -> HttpResponse:
    """Renders the template once for all readers with this layout and context, and fills in the rest.

    The template gets a slot for each of the parts, or nothing where one is empty.
    """
    layout, names = layout_of(request, request.visit), [name for name in parts if parts[name]]
    key = (template, layout, languages.current(), *names, *context.items())
    if (frame := _frames.get(key)) is None:
        slots = {name: slot(name) if name in names else "" for name in parts}
        around = {"layout": layout, "site": layout.site, "personal": Slots()}
        html = get_template(template).render(context | slots | around | UNKNOWN_IN_A_FRAME)
        # The key keeps a post alive, with its text and that text's HTML.
        held = sum(3 * len(value.text) for value in context.values() if isinstance(value, Item))
        frame = _frames.put(key, Frame(html), len(html) + held + KEY_SIZE)
    return HttpResponse(frame.filled({**personal_parts(request, request.visit), **parts}))
