"""The outermost middleware. It caches whole pages for visitors, and compresses every answer."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from .. import languages
from ..http import etag_of
from ..http.compression import compressed, gzip, takes_gzip
from ..languages import catalogs, choosing
from ..store.outages import best_effort
from . import Cache, Topic, Versions

View = Callable[[HttpRequest], HttpResponse]

# A request with either of these cookies gets a page of its own.
PERSONAL_COOKIES = frozenset(("auth", "messages"))
# A visitor's answer to the poll. Those who gave the same one share a page.
ANSWER_COOKIE = "answer"
# The same goes for the order of comments.
ORDER_COOKIE = "order"


class CachedPage(NamedTuple):
    topics: tuple[Topic, ...]
    version: Hashable
    etag: str
    headers: dict[str, str]
    plain: bytes
    compressed: bytes

    def is_current(self) -> bool:
        with best_effort():  # if Redis is away, the view gives the 503
            return self.version == Versions.read().of(*self.topics)
        return False

    def response(self, request: HttpRequest) -> HttpResponse:
        if self.etag in request.META.get("HTTP_IF_NONE_MATCH", ""):
            return HttpResponse(status=304, headers=self.headers)
        is_compressed = takes_gzip(request)
        content = self.compressed if is_compressed else self.plain
        response = HttpResponse(content, headers=self.headers)
        if is_compressed:
            response["Content-Encoding"] = "gzip"
        response["Content-Length"] = len(content)
        return response


_pages: Cache[CachedPage] = Cache(megabytes=16)


def cache_for_visitors(response: HttpResponse, versions: Versions, *topics: Topic) -> None:
    """Marks a page as the same for every visitor, until one of the topics changes."""
    response.depends_on = topics, versions.of(*topics)  # type: ignore[attr-defined]


def _to_cache(response: HttpResponse, topics: tuple[Topic, ...], version: Hashable) -> CachedPage:
    content, etag = response.content, etag_of(response.content)
    del response["Content-Length"]
    headers = {
        **response.headers,
        "ETag": etag,
        # A browser asks each time, so that it shows the member's page as soon as they have signed in.
        "Cache-Control": f"public, max-age=0, s-maxage={seconds}"
        if (seconds := settings.SHARED_CACHE_LIFETIME)
        else "no-cache",
        "Vary": "Cookie, Accept-Language, Accept-Encoding",
    }
    return CachedPage(topics, version, etag, headers, content, gzip(content))


def page_cache(get_response: View) -> View:
    catalogs.prepare()

    def in_its_language(request: HttpRequest) -> HttpResponse:
        """The view chooses again, once it has read the site's settings and the member's."""
        before = languages.current()
        choosing.choose(request, choosing.last_offered())
        try:
            response = get_response(request)
            response["Content-Language"] = languages.current().language
            return response
        finally:
            languages.activate(before)

    def middleware(request: HttpRequest) -> HttpResponse:
        meta = request.META
        if settings.HTTPS and meta.get("HTTP_X_FORWARDED_PROTO") != "http":
            meta["wsgi.url_scheme"] = "https"  # TLS ends at a proxy, which need not say so
        if (
            request.method != "GET"
            or "HTTP_AUTHORIZATION" in meta
            or not PERSONAL_COOKIES.isdisjoint(request.COOKIES)
        ):
            return compressed(request, in_its_language(request))

        query, answer = meta.get("QUERY_STRING", ""), request.COOKIES.get(ANSWER_COOKIE, "")[:15]
        address = (
            meta["wsgi.url_scheme"],
            meta.get("HTTP_HOST"),
            request.path_info,
            query,
            request.COOKIES.get(ORDER_COOKIE, "")[:15],
        )
        offered = choosing.last_offered()
        language = choosing.asked_for(request, offered) or settings.LANGUAGE
        key = (address, answer, language, offered)
        if (page := _pages.get(key)) and page.is_current():
            return page.response(request)

        response = in_its_language(request)
        depends_on = getattr(response, "depends_on", None)
        is_personal = response.cookies or "CSRF_FIELD" in meta
        is_as_expected = response.status_code == 200 and response["Content-Language"] == language
        if depends_on is None or is_personal or not is_as_expected:
            return compressed(request, response)
        page = _to_cache(response, *depends_on)
        _pages.put(key, page, len(page.plain) + len(page.compressed) + len(query))
        return page.response(request)

    return middleware
