"""Web addresses: what is accepted, and when two are the same story."""

import re

from ada_url import URL
from django.conf import settings

from .validation import Unacceptable

HAS_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d+(/|$))", re.IGNORECASE)
TRACKING_PARAMETER = re.compile(r"(utm_\w+|ref|ref_src|fbclid|gclid|mc_cid|mc_eid|igshid)(=|$)")
PAGE_ENDING = re.compile(r"(/index\.(html?|php|aspx?)|\.html?)?/*$")
# A route of a single-page site, or one release on a page that lists them all.
MEANINGFUL_FRAGMENT = re.compile(r"#[/!].|#.*\d\.\d")
PERCENT_ESCAPE = re.compile(r"%[0-9a-fA-F]{2}")
ARXIV_PAPER = re.compile(r"/(?:abs|pdf|html)/(.+?)(?:v\d+)?(?:\.pdf)?/?")
YOUTUBE_VIDEO = re.compile(
    r"(?:youtu\.be/|(?:m\.)?youtube\.com/(?:embed/|shorts/|live/|watch\?(?:.*&)?v=))([\w-]{11})(?![\w-])"
)


def _parse(text: str) -> URL | None:
    has_scheme = HAS_SCHEME.match(text)
    try:
        url = URL(text if has_scheme else f"https://{text.lstrip('/')}")
    except ValueError:
        return None
    # Without a scheme, a lone word or an email address would parse too.
    host = url.hostname.strip(".")
    looks_like_a_site = host and (has_scheme or ("." in host and not url.username))
    return url if url.protocol in ("http:", "https:") and looks_like_a_site else None


def clean_url(text: str) -> str:
    """The address as a browser would send it. Empty stays empty."""
    if not (text := text.strip()):
        return ""
    too_long = Unacceptable(f"A link can have at most {settings.MAX_URL_LENGTH:,} characters.")
    if len(text) > settings.MAX_URL_LENGTH:
        raise too_long
    if not (url := _parse(text)):
        raise Unacceptable(
            "That isn't a web address. It should look like https://example.org/page."
        )
    if url.username or url.password:
        raise Unacceptable("A link can't contain a username or password.")
    if len(url.href) > settings.MAX_URL_LENGTH:
        raise too_long
    return url.href


def image_uri(source: str) -> str:
    """The address under which an outside image is kept; empty for what can't be one."""
    if not source.lower().startswith(("http://", "https://", "//")):
        return ""
    try:
        return clean_url(source).partition("#")[0]
    except Unacceptable:
        return ""


def proxy_path(uri: str) -> str:
    name = re.sub(r"[^\w.-]", "", uri.partition("?")[0].rpartition("/")[2]).lstrip(".")[-60:]
    return f"/img/{uri.encode().hex()}/{name or 'image'}"


def _bare_host(url: URL) -> str:
    return url.hostname.rstrip(".").removeprefix("www.")


def domain_of(url: str) -> str:
    return _bare_host(URL(url)) if url else ""


def clean_domain(text: str) -> str:
    url = _parse(text.strip())
    if url is None or len(url.hostname) > 253:
        raise Unacceptable("That isn't a domain. It should look like example.org.")
    return _bare_host(url)


def _plain_escape(escape: re.Match[str]) -> str:
    character = chr(int(escape[0][1:], 16))
    needless = character.isascii() and (character.isalnum() or character in "-._~")
    return character if needless else escape[0].upper()


def canonical(address: str) -> str:
    """One form for all the addresses of a story. After changing this, run `fsck --repair`."""
    if not address:
        return ""
    url = URL(address)
    host = _bare_host(url) + (f":{url.port}" if url.port else "")
    if video := YOUTUBE_VIDEO.match(f"{host}{url.pathname}{url.search}"):
        return f"https://youtube.com/watch?v={video[1]}"
    if host == "arxiv.org" and (paper := ARXIV_PAPER.fullmatch(url.pathname)):
        return f"https://arxiv.org/abs/{paper[1]}"
    path = PAGE_ENDING.sub("", PERCENT_ESCAPE.sub(_plain_escape, url.pathname), count=1)
    query = "&".join(
        sorted(p for p in url.search[1:].split("&") if p and not TRACKING_PARAMETER.match(p))
    )
    fragment = url.hash if MEANINGFUL_FRAGMENT.match(url.hash) else ""
    return f"https://{host}{path}{'?' if query else ''}{query}{fragment}"
