"""Tells a picture by its bytes, and draws it anew. A few bytes can ask for gigabytes, so `decoder` does that apart."""

import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import orjson
from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ..text.validation import Unacceptable

DECODER = Path(__file__).with_name("decoder.py")
SECONDS = 20
TYPES = {"PNG": "png", "JPEG": "jpeg", "MPO": "jpeg", "GIF": "gif", "WEBP": "webp", "AVIF": "avif"}
# Not `foreignObject`, in which draw.io puts its labels.
ACTIVE_ELEMENTS = ("script", "iframe", "object", "embed", "form", "meta", "handler")
# By what the decoder calls them.
PROBLEMS = {
    "unknown": gettext_lazy("It is not a PNG, JPEG, GIF, WebP, AVIF or SVG image."),
    "too_many_pixels": gettext_lazy("It has more than %(number)s megapixels."),
    "too_many_frames": gettext_lazy("This animation is too long."),
    "damaged": gettext_lazy("The file is damaged, or was cut short."),
    "too_costly": gettext_lazy(
        "This picture takes too much memory or time to read. Save it smaller."
    ),
}


class Redrawn(NamedTuple):
    content: bytes  # WebP
    width: int
    height: int


def _refusal(problem: str) -> Unacceptable:
    return Unacceptable(PROBLEMS[problem] % {"number": f"{settings.MAX_IMAGE_PIXELS / 1e6:g}"})


def _decode(content: bytes, **job: object) -> tuple[dict[str, Any], bytes]:
    """Gives what it found out, and what it drew. The first is empty for what is no picture that it knows."""
    arguments = orjson.dumps({"max_pixels": settings.MAX_IMAGE_PIXELS, "seconds": SECONDS, **job})
    try:
        done = subprocess.run(
            [sys.executable, "-P", DECODER, arguments],
            input=content,
            stdout=subprocess.PIPE,
            timeout=3 * SECONDS,  # its own limit is on processor time
            check=True,
        )
    except subprocess.SubprocessError:
        raise _refusal("too_costly") from None
    line, _newline, drawn = done.stdout.partition(b"\n")
    if "problem" in (facts := orjson.loads(line)):
        raise _refusal(facts["problem"])
    return facts, drawn


def _is_active(element: ElementTree.Element) -> bool:
    return element.tag.rpartition("}")[2].lower() in ACTIVE_ELEMENTS or any(
        name.lower().startswith("on") or "javascript:" in "".join(value.lower().split())
        for name, value in element.attrib.items()
    )


def _svg_type(content: bytes) -> str:
    try:
        root = ElementTree.fromstring(content)
    except (ElementTree.ParseError, ValueError, LookupError):
        raise _refusal("unknown") from None
    if root.tag != "{http://www.w3.org/2000/svg}svg":
        raise _refusal("unknown")
    if any(map(_is_active, root.iter())):
        raise Unacceptable(_("It is an SVG that holds script, a form or another page."))
    return "image/svg+xml"


def type_of(content: bytes) -> str:
    """Of a picture that browsers can show as it is."""
    facts, _drawn = _decode(content)
    return f"image/{TYPES[facts['format']]}" if facts.get("format") in TYPES else _svg_type(content)


def redrawn(content: bytes, side: int, *, square: bool = False, still: bool = False) -> Redrawn:
    """Upright, in sRGB, and with nothing of the file but its pixels."""
    facts, drawn = _decode(content, side=side, square=square, still=still)
    if not facts:
        if b"<svg" in content[:2000]:
            raise Unacceptable(_("An SVG can't be uploaded. Save it as a PNG."))
        raise Unacceptable(_("It is not a PNG, JPEG, GIF, WebP, AVIF or HEIC image."))
    return Redrawn(drawn, facts["width"], facts["height"])
