"""Pictures as phones, cameras and screen recorders save them, and some that are made to do harm."""

import resource
import struct
import zlib
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image, ImageCms

from tests.support.village import picture

# 64 by 64 pixels of one colour.
HEIC = b64decode(
    "AAAAHGZ0eXBoZWljAAAAAG1pZjFoZWljbWlhZgAAAVZtZXRhAAAAAAAAACFoZGxyAAAAAAAAAABwaWN0AAAAAAAAAAAA"
    "AAAAAAAAACJpbG9jAAAAAERAAAEAAQAAAAABegABAAAAAAAAABwAAAAjaWluZgAAAAAAAQAAABVpbmZlAgAAAAABAABo"
    "dmMxAAAAAA5waXRtAAAAAAABAAAA1mlwcnAAAAC3aXBjbwAAAHhodmNDAQNwAAAAkAAAAAAAHvAA/P34+AAADwNgAAEA"
    "GEABDAH//wNwAAADAJAAAAMAAAMAHroCQGEAAQArQgEBA3AAAAMAkAAAAwAAAwAeoCCBBZbqSSmubgIaDAgAAAMAyAAA"
    "AwAIQGIAAQAHRAHBcrAiQAAAABNjb2xybmNseAABAA0ABoAAAAAUaXNwZQAAAAAAAABAAAAAQAAAABBwaXhpAAAAAAMI"
    "CAgAAAAXaXBtYQAAAAAAAAABAAEEgQIDBAAAACRtZGF0AAAAGCgBrxOA5qhw0//9XFFf6lav/T+utJ5v3w=="
)


def saved(image, kind, **options):
    image.save(content := BytesIO(), kind, **options)
    return content.getvalue()


def animation(size, frames, **options):
    first, *rest = (Image.new("L", size, 37 * n % 256) for n in range(frames))
    return saved(first, "GIF", save_all=True, append_images=rest, duration=70, **options)


@pytest.fixture
def shown(alice, visitor):
    return lambda content: Image.open(
        BytesIO(visitor.browser.get(alice.upload(content)["path"]).content)
    )


def is_near(image, colour):
    return all(
        abs(a - b) <= 3 for a, b in zip(image.convert("RGB").getpixel((4, 4)), colour, strict=True)
    )


@pytest.mark.parametrize(
    ("size", "kind", "result"),
    [
        ((1080, 8000), "PNG", (800, 5926)),
        ((600, 30_000), "PNG", (328, 16_383)),
        ((8160, 6120), "JPEG", (1600, 1200)),
        ((12_000, 9000), "JPEG", (1600, 1200)),
    ],
)
def test_a_large_picture_is_scaled_and_stays_readable(shown, size, kind, result):
    assert shown(saved(Image.new("L", size, 99), kind)).size == result


def test_heic_is_taken(shown):
    assert shown(HEIC).size == (64, 64)


def test_a_colour_profile_is_applied(shown):
    """In this one, red and blue have changed places."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")

    assert is_near(shown(picture((16, 16), (200, 70, 60), icc_profile=swapped)), (60, 70, 200))


def test_16_bit_grey_keeps_its_shade(shown):
    assert is_near(shown(saved(Image.new("I;16", (16, 16), 16_384), "PNG")), (64, 64, 64))


def test_a_short_screen_recording_is_taken(shown):
    recording = shown(animation((1280, 720), 70, loop=0))

    assert (recording.n_frames, recording.info["loop"]) == (70, 0)
    assert recording.width > 1200


@pytest.mark.parametrize(("options", "plays"), [({}, 1), ({"loop": 2}, 3)])
def test_an_animation_plays_as_often_as_it_did(shown, options, plays):
    assert shown(animation((80, 20), 4, **options)).info["loop"] == plays


def png_one_pixel_wide(height):
    def chunk(name, content):
        return (
            struct.pack(">I", len(content))
            + name
            + content
            + struct.pack(">I", zlib.crc32(name + content))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 1, height, 1, 0, 0, 0, 0))
    return (
        b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(b"\0\0")) + chunk(b"IEND", b"")
    )


def webp_that_claims(side):
    small = bytearray(picture((1, 1), kind="WEBP", lossless=True))
    small[21:25] = struct.pack("<I", (side - 1) | (side - 1) << 14)
    return bytes(small)


@pytest.mark.parametrize(
    "content",
    [png_one_pixel_wide(39_000_000), webp_that_claims(16_000), webp_that_claims(7900)],
    ids=["PNG", "WebP", "WebP within the limit"],
)
def test_a_few_bytes_take_no_memory_of_the_web_process(alice, content):
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

    status = alice.request("POST", "uploads/", content).status_code

    assert status in (201, 400)
    assert resource.getrusage(resource.RUSAGE_SELF).ru_maxrss < 1.25 * before
