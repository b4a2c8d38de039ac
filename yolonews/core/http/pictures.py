"""Serves a picture so that it can run nothing."""

from django.http import HttpResponse

# What makes an SVG harmless when it is opened by itself, whatever it holds.
POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"


def picture_response(content: bytes | str, content_type: str, status: int = 200) -> HttpResponse:
    return HttpResponse(content, content_type, status, headers={"Content-Security-Policy": POLICY})
