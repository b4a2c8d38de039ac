"""Gravatars for those who gave an email address, and a pattern made from the name for the rest."""

import hashlib
from urllib.parse import urljoin

from django.conf import settings

from yolonews.core.http.paths import path_to
from yolonews.core.text.links import proxy_path

GRAVATAR = "https://www.gravatar.com/avatar/"
GRID = 5


def gravatar(email: str) -> str | None:
    digest = hashlib.sha256(email.lower().encode()).hexdigest()
    return f"{GRAVATAR}{digest}?s=160&d=identicon" if email else None


def path_for(username: str, email: str) -> str:
    uri = settings.GRAVATAR and gravatar(email)
    return proxy_path(uri) if uri else path_to("avatar", username)


def absolute(path: str) -> str:
    return urljoin(str(settings.SITE_URL), path)


def generated_svg(username: str) -> str:
    seed = hashlib.sha256(username.lower().encode()).digest()
    hue = seed[0] * 360 // 256
    cells = "".join(
        f"M{column + 1} {row + 1}h1v1h-1z"
        for row in range(GRID)
        for column in range(GRID)
        if seed[1 + row * GRID + min(column, GRID - 1 - column)] % 2  # mirrored, like a face
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 7 7" shape-rendering="crispEdges">'
        f'<path fill="hsl({hue} 55% 90%)" d="M0 0h7v7H0z"/>'
        f'<path fill="hsl({hue} 55% 42%)" d="{cells}"/></svg>'
    )
