"""The addresses and mentions in a text, and which addresses may be linked."""

import re
from collections.abc import Iterator
from urllib.parse import quote, unquote

import nh3
from ada_url import URL, check_url

from ..links import AUTHORITY

GAP = "\ufdd0"  # see `parsing.py`
REMOTE_NAME = r"[A-Za-z0-9_.-]{1,64}@[A-Za-z0-9.-]{0,189}[A-Za-z0-9](?::[0-9]{1,5})?"
MENTION = re.compile(
    rf"(?<![\w@/=.])(?:@|(?<!~)~(?![\w-]{{0,64}}~))({REMOTE_NAME}|[A-Za-z0-9_-]{{1,64}})(?![\w@])"
)
# It has a scheme or starts with `www.`, since `setup.py` is a file. Brackets and quotes belong
# to it only in pairs, and other punctuation only if more follows.
BARE_ADDRESS = re.compile(
    r"""
    (?: (?<![^\W_]) (?:https?|ftp|gemini|gopher):// (?:[^\s@/\[\]()<>]{1,50}@)? | (?<![\w.:/@-]) (?P<www>www\.) )
    (?P<host> [^\W_] (?:[^\W_] | -++(?=[^\W_]) | \.(?=[^\W_]))*+ ) (?::\d{1,5})?+ (?![_-]|:\d)
    (?: [/?\#] (?:
        [^\s<>｜()\[\]{}.,"'?!;]
        | \([^\s<>)]{0,500}+\) | \[[^\s<>\]]{0,500}+\] | \{[^\s<>}]{0,500}+\} | "[^\s<>"]{1,500}+" | '[^\s<>']{1,500}+'
        | '(?=[\w-]) | \.{2,}+[a-z0-9%/&] | \.(?=[^\s.]) | [,;](?=\S) | !++(?=\S) | \?(?=[^\s?])
    )++ | / )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
MAX_BARE_LENGTH = 4096
MAX_AUTHORITY_LENGTH = 1000
SCHEME = re.compile(r"([a-z][a-z0-9+.-]*):", re.IGNORECASE)
SCHEMES = {*nh3.ALLOWED_URL_SCHEMES, "gemini", "gopher", "matrix"}
STRAY_PERCENT = re.compile("%(?![0-9A-Fa-f]{2})")
# Those of `;/?:@&=+$,#%` stay, since decoding them would show another address.
NEEDLESS_ESCAPES = re.compile("(?:%(?!2[3456BCF]|3[ABDF]|40)[0-9A-F]{2})+", re.IGNORECASE)


def has_bare_addresses(text: str) -> bool:
    return "://" in text or "www." in text


def href_of(typed: str) -> str:
    """Empty for what is no link, which then stays as it was typed."""
    authority = AUTHORITY.match(typed)
    if authority and len(authority[1]) > MAX_AUTHORITY_LENGTH:
        return ""  # too long to be checked against the banned domains
    if authority and not authority[1].isascii() and check_url(typed):
        typed = URL(typed).href
    address = quote(
        STRAY_PERCENT.sub("%25", typed.strip()), safe="%;/?:@&=+$,!*'()#", errors="replace"
    )
    if authority and authority[1].startswith("["):  # IPv6
        address = address.replace("%5B", "[", 1).replace("%5D", "]", 1)
    if scheme := SCHEME.match(address):
        return address if scheme[1].lower() in SCHEMES and check_url(address) else ""
    return address if not address.startswith("//") or check_url(f"https:{address}") else ""


def readable(address: str) -> str:
    return (
        NEEDLESS_ESCAPES.sub(lambda found: unquote(found[0]), address)
        if "%" in address
        else address
    )


def bare_addresses(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, the end and the target of each."""
    for found in BARE_ADDRESS.finditer(text) if has_bare_addresses(text) else ():
        typed = found[0].rstrip("*")
        is_whole = len(typed) <= MAX_BARE_LENGTH and (not found["www"] or "." in found["host"])
        if is_whole and (
            href := href_of(("http://" if found["www"] else "") + typed.replace(GAP, ""))
        ):
            yield found.start(), found.start() + len(typed), href
