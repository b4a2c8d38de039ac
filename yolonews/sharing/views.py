from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import lru_cache

from django.http import HttpResponse
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext_lazy as _

from accounts.http.pages import Request, page
from moderation.site.models import SiteSettings
from posts.models import Post
from yolonews.core import pictures
from yolonews.core.caching import Cache
from yolonews.core.errors import NotFound
from yolonews.core.http import conditional, to_json
from yolonews.core.http.concurrency import Limiter
from yolonews.core.http.paths import path_to
from yolonews.core.http.pictures import picture_response
from yolonews.core.text.validation import Unacceptable
from yolonews.core.wording import refusal

ICON_SIDES = (180, 192, 512)

_drawn: Cache[bytes] = Cache(megabytes=4)
_drawing = Limiter(1, _("The site is busy. Try again in a moment."))


@lru_cache(maxsize=1)
def _small_logo(name: str) -> bytes:
    """Empty for an SVG."""
    with suppress(Unacceptable):
        return pictures.redrawn(SiteSettings.objects.logo()[0], max(ICON_SIDES), still=True).content
    return b""


def _picture(request: Request, key: Hashable, draw: Callable[[bytes], bytes]) -> HttpResponse:
    logo = request.visit.site.logo
    if (png := _drawn.get(key, logo)) is None:
        with _drawing:
            png = draw(_small_logo(logo) if logo else b"")
        _drawn.put(key, png, len(png), logo)
    response = picture_response(png, "image/png")
    patch_cache_control(response, no_cache=True)  # so that a removed post's card goes at once
    return conditional(request, response)


@page("GET")
def card(request: Request, post_id: int | None = None) -> HttpResponse:
    from . import drawing

    site = request.visit.site
    words = (site.name, site.description, "")
    if post_id is not None:
        if (post := Post.objects.get(post_id)).is_gone:
            raise refusal("no_such_post")
        words = (
            site.name,
            post.title,
            " · ".join(filter(None, [", ".join(post.authors), post.domain])),
        )
    return _picture(request, words, lambda logo: drawing.card(logo, *words))


@page("GET")
def icon(request: Request, side: int) -> HttpResponse:
    from . import drawing

    if side not in ICON_SIDES:
        raise NotFound(str(_("There is nothing at this address.")))
    return _picture(request, side, lambda logo: drawing.icon(logo, side))


@page("GET", shared=True, depends_on=())
def manifest(request: Request) -> HttpResponse:
    site = request.visit.site
    icons = [
        {"src": path_to("icon", side), "sizes": f"{side}x{side}", "type": "image/png"}
        for side in ICON_SIDES[1:]
    ]
    if site.logo.endswith(".svg"):
        icons = [{"src": path_to("logo", site.logo), "sizes": "any", "type": "image/svg+xml"}]
    fields = {
        "name": site.name,
        "short_name": site.name,
        "description": site.description,
        "start_url": path_to("top"),
        "display": "standalone",  # iOS gives Web Push to no other kind
        "background_color": "#fdfcfa",
        "icons": icons,
    }
    return HttpResponse(to_json(fields), "application/manifest+json")
