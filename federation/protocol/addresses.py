"""ActivityPub ids, and whose they are."""

import re

from django.conf import settings

from yolonews.core.http.paths import path_to

HOST = r"[a-z0-9](?:[a-z0-9.-]{0,188}[a-z0-9])?(?::[0-9]{1,5})?"
# Stricter than a browser's rules, so that no two readers can disagree on its host.
ADDRESS = re.compile(rf"(https?://({HOST}))(?:[/?#][^\s\\\x00-\x1f\x7f<>\"]{{0,1800}})?")
PUBLIC = "https://www.w3.org/ns/activitystreams#Public"


def is_address(text: object) -> bool:
    return isinstance(text, str) and bool(ADDRESS.fullmatch(text))


def host_of(address: str) -> str:
    """With its port, if it has one."""
    return found[2] if (found := ADDRESS.fullmatch(address)) else ""


def same_origin(one: str, other: str) -> bool:
    first, second = ADDRESS.fullmatch(one), ADDRESS.fullmatch(other)
    return bool(first and second and first[1] == second[1])


def own_host() -> str:
    return str(settings.SITE_URL).partition("://")[2].lower()


def is_own(address: str) -> bool:
    return host_of(address) == own_host()


def own(route: str, *arguments: object) -> str:
    return f"{settings.SITE_URL}{path_to(route, *arguments)}"
