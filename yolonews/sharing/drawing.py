"""Draws cards and icons. Only these few requests import Pillow."""

from contextlib import suppress
from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont, ImageOps

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

CARD_SIZE, MARGIN, MAX_LINES = (1200, 630), 80, 4
ACCENT, PAPER, INK, MUTED = "#c43a12", "#fdfcfa", "#1f1c19", "#68625a"
# The first that the system has. Pillow's own is the last resort, and knows little beyond ASCII.
FONTS = ("DejaVuSans-Bold.ttf", "NotoSans-Bold.ttf", "LiberationSans-Bold.ttf", "Arial Bold.ttf")


@cache
def _font(size: int) -> Font:
    for name in FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)


def _can_draw(text: str) -> bool:
    def shape(character: str) -> bytes:
        ImageDraw.Draw(cell := Image.new("L", (32, 32))).text((4, 4), character, 255, _font(20))
        return cell.tobytes()

    return shape("\uffff") not in map(shape, set("".join(text.split())))


def _lines(text: str, font: Font, width: int) -> list[str]:
    lines = [""]
    for character in " ".join(text.split()):
        lines[-1] += character
        if font.getlength(lines[-1] + "…") > width:
            start, _, rest = lines[-1].rpartition(" ")
            lines[-1:] = (start, rest) if start else (rest[:-1], rest[-1])
    return (
        lines if len(lines) <= MAX_LINES else [*lines[: MAX_LINES - 1], lines[MAX_LINES - 1] + "…"]
    )


def _mark(logo: bytes, side: int) -> Image.Image:
    """The logo on a square. Without one, or for an SVG, the shape of `static/icon.svg`."""
    with suppress(OSError, ValueError):
        picture = Image.open(BytesIO(logo)).convert("RGBA")
        return ImageOps.pad(picture, (side, side), color=(0, 0, 0, 0))
    unit = 40  # drawn large and scaled down, which smooths the edges
    draw = ImageDraw.Draw(mark := Image.new("RGBA", (24 * unit, 24 * unit)))
    draw.rounded_rectangle((0, 0, *mark.size), 6 * unit, ACCENT)
    for x, y in ((7, 6.5), (17, 6.5), (12, 18)):
        draw.line((12 * unit, 12.5 * unit, x * unit, y * unit), "white", int(2.6 * unit))
        draw.circle((x * unit, y * unit), 1.3 * unit, "white")
    draw.circle((12 * unit, 12.5 * unit), 1.3 * unit, "white")
    return mark.resize((side, side), Image.Resampling.LANCZOS)


def _as_png(picture: Image.Image) -> bytes:
    picture.save(output := BytesIO(), "PNG")
    return output.getvalue()


def icon(logo: bytes, side: int) -> bytes:
    return _as_png(_mark(logo, side))


def card(logo: bytes, site_name: str, title: str, byline: str) -> bytes:
    """What the font can't draw is left out: the preview shows the title as text beside it anyway."""
    width, height = CARD_SIZE
    draw = ImageDraw.Draw(picture := Image.new("RGB", CARD_SIZE, PAPER))
    draw.rectangle((0, height - 16, width, height), ACCENT)
    picture.paste(mark := _mark(logo, 72), (MARGIN, 64), mark)
    for text, size, position, colour in (
        (site_name, 40, (MARGIN + 96, 76), INK),
        (title, 58, (MARGIN, 190), INK),
        (byline, 30, (MARGIN, height - 96), MUTED),
    ):
        if _can_draw(text):
            lines = _lines(text, _font(size), width - MARGIN - position[0])
            draw.text(
                position,
                "\n".join(lines if text is title else lines[:1]),
                colour,
                _font(size),
                spacing=18,
            )
    return _as_png(picture)
