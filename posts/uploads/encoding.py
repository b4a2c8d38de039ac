"""Draws an uploaded picture anew, so that nothing of the file is kept but its pixels."""

from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _

from yolonews.core.http import pictures
from yolonews.core.text.validation import Unacceptable

if TYPE_CHECKING:
    from PIL.Image import Image

AVATAR_SIDE = 192
QUALITY = 82


class Encoded(NamedTuple):
    content: bytes
    width: int
    height: int


def _redrawn(frame: "Image", as_avatar: bool) -> "Image":
    from PIL import Image, ImageOps  # here, since web processes seldom need it

    upright = ImageOps.exif_transpose(frame).convert(
        "RGBA" if frame.has_transparency_data else "RGB"
    )
    if as_avatar:
        upright = ImageOps.fit(upright, (AVATAR_SIDE, AVATAR_SIDE))
    upright.thumbnail((settings.UPLOAD_SIDE, settings.UPLOAD_SIDE))
    return Image.frombytes(upright.mode, upright.size, upright.tobytes())


def as_webp(content: bytes, as_avatar: bool = False) -> Encoded:
    from PIL import Image, ImageSequence

    if len(content) > settings.MAX_UPLOAD_SIZE:
        megabytes = f"{settings.MAX_UPLOAD_SIZE / 1024**2:g}"
        raise Unacceptable(_("A picture can be at most %(size)s MB.") % {"size": megabytes})
    if pictures.type_of(content) == "image/svg+xml":
        raise Unacceptable(_("An SVG can't be uploaded. Save it as a PNG."))
    frames, durations, pixels = [], [], 0
    try:
        picture = Image.open(BytesIO(content), formats=list(pictures.FORMATS))
        is_animated = (
            picture.format != "MPO" and not as_avatar
        )  # a camera's second frame is a preview
        for frame in ImageSequence.Iterator(picture) if is_animated else [picture]:
            if (
                pixels := pixels + max(frame.width * frame.height, 50_000)
            ) > settings.MAX_IMAGE_PIXELS:
                raise Unacceptable(_("This animation is too long."))
            frames.append(_redrawn(frame, as_avatar))
            durations.append(frame.info.get("duration") or 100)
        first, output = frames[0], BytesIO()
        first.save(
            output,
            "WEBP",
            quality=QUALITY,
            method=2,
            append_images=frames[1:],
            save_all=len(frames) > 1,
            duration=durations,
        )
    except Unacceptable:
        raise
    except (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError):
        raise Unacceptable(_("The file is damaged, or was cut short.")) from None
    return Encoded(output.getvalue(), first.width, first.height)
