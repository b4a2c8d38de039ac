"""Small facts about a request, and the responses that pages and API share."""

import hashlib
from collections.abc import Mapping
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlencode

import orjson
from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import register_converter
from django.urls.converters import IntConverter
from django.utils.cache import get_conditional_response
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from ..errors import Forbidden, Refusal

MAX_ID = 10**14 - 1  # Lua prints larger numbers with an exponent
MAX_CACHED_QUERY = 200


class IdConverter(IntConverter):
    regex = "[0-9]{1,14}"


register_converter(IdConverter, "id")


def _parse_address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_trusted(address: IPv4Address | IPv6Address) -> bool:
    return any(address in proxy for proxy in settings.TRUSTED_PROXIES)


def untrusted_proxy(request: HttpRequest) -> str:
    """The address of a sender that says it forwards for another, and is not believed."""
    if "HTTP_X_FORWARDED_FOR" not in request.META:
        return ""
    address = _parse_address(request.META.get("REMOTE_ADDR", ""))
    return str(address) if address and not _is_trusted(address) else ""


def client_address(request: HttpRequest) -> str:
    """Who is asking: an IPv4 address, or the /64 that one IPv6 customer controls."""
    address = _parse_address(request.META.get("REMOTE_ADDR", ""))
    hops = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
    while address and hops and _is_trusted(address):
        if not (earlier := _parse_address(hops.pop())):
            break
        address = earlier
    if isinstance(address, IPv6Address):
        return str(ip_network((int(address), 64), strict=False))
    return str(address or "unknown")


def local_path(candidate: str | None, fallback: str = "/") -> str:
    """A path to redirect to, which never leads off the site."""
    if candidate and candidate.startswith("/") and url_has_allowed_host_and_scheme(candidate, None):
        return candidate
    return fallback


def is_plain_query(query: str) -> bool:
    """Whether what it parses to may be cached."""
    return len(query) <= MAX_CACHED_QUERY and query.isascii()


@lru_cache(maxsize=256)
def _parsed_query(query: str) -> dict[str, str]:
    return QueryDict(query).dict()


def query_of(request: HttpRequest) -> Mapping[str, str]:
    """`request.GET` is slow to make, and most requests have one of a few queries."""
    query = request.META.get("QUERY_STRING", "")
    return _parsed_query(query) if is_plain_query(query) else request.GET.dict()


def with_query(request: HttpRequest, **changes: object) -> str:
    return f"{request.path}?{urlencode({**query_of(request), **changes})}"


def language_query(request: HttpRequest) -> str:
    wanted = query_of(request).get("language")
    return f"?{urlencode({'language': wanted})}" if wanted else ""


def wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/") or is_scripted(request)


def is_scripted(request: HttpRequest) -> bool:
    """Whether the site's own JavaScript is asking, for a fragment in place of a page."""
    return request.META.get("HTTP_X_REQUESTED_WITH") == "fetch"


def to_json(data: object) -> bytes:
    # `str` covers Markup and Django's lazy strings.
    return orjson.dumps(data, default=str, option=orjson.OPT_UTC_Z)


def json_response(
    data: object, status: int = 200, headers: dict[str, str] | None = None
) -> HttpResponse:
    return HttpResponse(to_json(data), "application/json", status, headers=headers)


def never_store(response: HttpResponse) -> HttpResponse:
    """Keeps it out of the browser's cache, where Back would find it after signing out."""
    response.setdefault("Cache-Control", "private, no-store")
    return response


def refusal_as_json(refusal: Refusal) -> HttpResponse:
    return json_response(refusal.as_json(), refusal.status, refusal.headers)


def require_own_origin(request: HttpRequest) -> None:
    """Guards a visitor's form by its Origin header. A CSRF token would keep the page out of the cache."""
    origin = request.headers.get("Origin")
    if origin is not None and origin not in (
        settings.SITE_URL,
        f"{request.scheme}://{request.get_host()}",
    ):
        raise Forbidden(_("That was sent from another site."), "csrf_failed")


def number_in(text: str | None) -> int:
    """An id from a form; 0, which nothing has, if it is anything else."""
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 15 else 0


def etag_of(content: bytes) -> str:
    # Weak, since it stands for the compressed form too.
    return f'W/"{hashlib.sha1(content).hexdigest()[:20]}"'


def conditional(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Tags a response, and gives a 304 in its place to a client that has it."""
    response["ETag"] = etag = etag_of(response.content)
    return get_conditional_response(request, etag, response=response) or response


def largest_body(request: HttpRequest) -> int:
    """In bytes. A form with a file may be larger than any other."""
    has_file = request.content_type == "multipart/form-data"
    return int(settings.MAX_BODY_SIZE + (settings.MAX_UPLOAD_SIZE if has_file else 0))
