"""Gzip through ISA-L, which is several times faster than the zlib of Django's middleware."""

from django.http import HttpRequest, HttpResponse
from isal import igzip

WORTH_COMPRESSING_FROM = 600
TEXT_TYPES = ("text/", "application/", "image/svg")


def takes_gzip(request: HttpRequest) -> bool:
    accepted: str = request.META.get("HTTP_ACCEPT_ENCODING", "")
    return "gzip" in accepted.replace("gzip;q=0,", "").removesuffix("gzip;q=0")


def gzip(content: bytes) -> bytes:
    return igzip.compress(content, 1, mtime=0)


def compressed(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if response.streaming or len(response.content) < WORTH_COMPRESSING_FROM:
        return response
    if response.get("Content-Type", "").startswith(TEXT_TYPES):
        varies = "Accept-Language, Accept-Encoding"
        response["Vary"] = f"{response['Vary']}, {varies}" if "Vary" in response else varies
        if takes_gzip(request):
            response.content = gzip(response.content)
            response["Content-Encoding"], response["Content-Length"] = "gzip", len(response.content)
    return response
