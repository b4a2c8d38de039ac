"""The outermost middleware: it compresses answers, and keeps visitors' pages ready to send."""

from collections.abc import Callable
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from isal import igzip
from redis.exceptions import RedisError

from . import clock, keys, store
from .http import etag_of
from .memo import Memo
from .outages import as_refusal

View = Callable[[HttpRequest], HttpResponse]

WORTH_COMPRESSING_FROM = 600
TEXT_TYPES = ("text/", "application/", "image/svg")
# A request with either of these cookies gets a page of its own.
PERSONAL_COOKIES = frozenset(("auth", "messages"))


class KeptPage(NamedTuple):
    version: bytes
    expires: float
    etag: str
    headers: dict[str, str]
    plain: bytes
    compressed: bytes

    def response(self, request: HttpRequest) -> HttpResponse:
        if self.etag in request.META.get("HTTP_IF_NONE_MATCH", ""):
            return HttpResponse(status=304, headers=self.headers)
        response = HttpResponse(
            self.compressed if _takes_gzip(request) else self.plain, headers=self.headers
        )
        if _takes_gzip(request):
            response["Content-Encoding"] = "gzip"
        response["Content-Length"] = len(response.content)
        return response


_pages: Memo[KeptPage] = Memo(megabytes=16)


def share(response: HttpResponse, site_version: str) -> None:
    """Marks a page as the same for every visitor, until the site's version changes."""
    response.site_version = site_version  # type: ignore[attr-defined]


def _takes_gzip(request: HttpRequest) -> bool:
    return "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", "").replace(
        "gzip;q=0,", ""
    ).removesuffix("gzip;q=0")


def _gzip(content: bytes) -> bytes:
    return igzip.compress(content, 1, mtime=0)


def _compressed(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if response.streaming or len(response.content) < WORTH_COMPRESSING_FROM:
        return response
    if response.get("Content-Type", "").startswith(TEXT_TYPES):
        response["Vary"] = (
            f"{response['Vary']}, Accept-Encoding" if "Vary" in response else "Accept-Encoding"
        )
        if _takes_gzip(request):
            response.content = _gzip(response.content)
            response["Content-Encoding"], response["Content-Length"] = "gzip", len(response.content)
    return response


def _is_current(page: KeptPage) -> bool:
    try:
        return clock.now() < page.expires and page.version == (
            store.execute("GET", keys.site_version()) or b""
        )
    except RedisError as error:
        if as_refusal(error):
            return False  # the view gives the 503
        raise


def _keep(response: HttpResponse, version: str, started: float) -> KeptPage:
    content, etag = response.content, etag_of(response.content)
    del response["Content-Length"]
    headers = {
        **response.headers,
        "ETag": etag,
        "Cache-Control": "no-cache",
        "Vary": "Cookie, Accept-Encoding",
    }
    return KeptPage(
        version.encode(),
        started + settings.PAGE_CACHE_LIFETIME,
        etag,
        headers,
        content,
        _gzip(content),
    )


def deliver(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        meta = request.META
        if settings.HTTPS and meta.get("HTTP_X_FORWARDED_PROTO") != "http":
            meta["wsgi.url_scheme"] = "https"  # TLS ends at a proxy, which need not say so
        if (
            request.method != "GET"
            or "HTTP_AUTHORIZATION" in meta
            or not PERSONAL_COOKIES.isdisjoint(request.COOKIES)
        ):
            return _compressed(request, get_response(request))

        address = (
            meta["wsgi.url_scheme"],
            meta.get("HTTP_HOST"),
            request.path,
            meta.get("QUERY_STRING", ""),
        )
        if (page := _pages.get(address)) and _is_current(page):
            return page.response(request)
        started, response = clock.now(), get_response(request)
        version = getattr(response, "site_version", None)
        is_personal = response.cookies or "CSRF_FIELD" in meta
        if version is None or response.status_code != 200 or is_personal:
            return _compressed(request, response)
        page = _keep(response, version, started)
        return _pages.put(
            address, page, len(page.plain) + len(page.compressed) + len(address[3])
        ).response(request)

    return middleware
