"""Tells an image by its bytes, and serves it so that it can run nothing."""

from io import BytesIO
from xml.etree import ElementTree

from django.conf import settings
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ..text.validation import Unacceptable

FORMATS = {"PNG": "png", "JPEG": "jpeg", "GIF": "gif", "WEBP": "webp", "AVIF": "avif"}
# Not `foreignObject`, in which draw.io puts its labels.
ACTIVE_ELEMENTS = ("script", "iframe", "object", "embed", "form", "meta", "handler")
# What makes an SVG harmless when it is opened by itself, whatever it holds.
POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"
NOT_AN_IMAGE = gettext_lazy("It is not a PNG, JPEG, GIF, WebP, AVIF or SVG image.")


def _is_active(element: ElementTree.Element) -> bool:
    return element.tag.rpartition("}")[2].lower() in ACTIVE_ELEMENTS or any(
        name.lower().startswith("on") or "javascript:" in "".join(value.lower().split())
        for name, value in element.attrib.items()
    )


def _svg_type(content: bytes) -> str:
    try:
        root = ElementTree.fromstring(content)
    except (ElementTree.ParseError, ValueError, LookupError):
        raise Unacceptable(NOT_AN_IMAGE) from None
    if root.tag != "{http://www.w3.org/2000/svg}svg":
        raise Unacceptable(NOT_AN_IMAGE)
    if any(map(_is_active, root.iter())):
        raise Unacceptable(_("It is an SVG that holds script, a form or another page."))
    return "image/svg+xml"


def type_of(content: bytes) -> str:
    from PIL import Image  # here, since web processes seldom need it

    too_large = Unacceptable(
        _("It has more than %(number)s megapixels.")
        % {"number": f"{settings.MAX_IMAGE_PIXELS / 1e6:g}"}
    )
    try:
        picture = Image.open(BytesIO(content), formats=list(FORMATS))
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, RuntimeError, ValueError):
        return _svg_type(content)
    if picture.width * picture.height > settings.MAX_IMAGE_PIXELS:
        raise too_large
    return f"image/{FORMATS.get(picture.format or '', 'jpeg')}"  # a camera's MPO is a JPEG


def picture_response(content: bytes | str, content_type: str, status: int = 200) -> HttpResponse:
    return HttpResponse(content, content_type, status, headers={"Content-Security-Policy": POLICY})
