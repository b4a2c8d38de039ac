"""Which language a request gets: its member's, else its cookie's, else its header's, else the site's."""

from collections.abc import Sequence

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation.trans_real import parse_accept_lang_header

from . import Locale, activate, catalogs

COOKIE = "language"

# What the site's settings said when this process last read them.
_last_offered: tuple[str, ...] = ()


def last_offered() -> tuple[str, ...]:
    """For deciding before Redis is read: to look a page up in the cache, or to say that Redis is away."""
    return _last_offered or catalogs.available()


def asked_for(request: HttpRequest, offered: Sequence[str]) -> str:
    """Empty if the browser wants none of them."""
    if (chosen := request.COOKIES.get(COOKIE)) in offered:
        return chosen or ""
    for tag, weight in parse_accept_lang_header(request.META.get("HTTP_ACCEPT_LANGUAGE", "")):
        if not weight:
            break
        if tag in offered:
            return str(tag)
        for code in offered:
            if code.partition("-")[0] == tag.partition("-")[0]:
                return code
    return ""


def choose(
    request: HttpRequest, offered: tuple[str, ...], preferred: str = "", time_zone: str = ""
) -> None:
    global _last_offered
    _last_offered = offered
    language = preferred if preferred in offered else asked_for(request, offered)
    activate(Locale(language or settings.LANGUAGE, time_zone or settings.DEFAULT_TIME_ZONE))
