"""Reads one picture, in a process of its own with a cap on memory and time. It loads nothing of the site.

Usage: python decoder.py JOB <PICTURE. It writes a line of JSON and, if the job has a `side`, a WebP.
"""

import json
import resource
import sys
import warnings
from contextlib import suppress
from io import BytesIO
from math import sqrt
from pathlib import Path
from typing import Any

from PIL import Image, ImageCms, ImageOps, ImageSequence, UnidentifiedImageError

MEMORY = 768 * 1024**2
FORMATS = ["PNG", "JPEG", "GIF", "WEBP", "AVIF"]
QUALITY = 82
MAX_SIDE = 65_535  # each row costs memory, however narrow
MAX_WEBP_SIDE = 16_383
MAX_FRAMES = 1000
# In all of an animation's frames: those read, and those kept until they are encoded.
MAX_PIXELS_READ, MAX_PIXELS_KEPT = 10**9, 60_000_000
JPEG_REDUCTION = 4  # in pixels, the least that its decoder can leave out


class Refused(Exception):
    pass


def limit_this_process(seconds: int) -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(OSError, ValueError):  # macOS has neither
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
        Path("/proc/self/oom_score_adj").write_text("1000")  # the kernel ends this, and not Redis


def size_within(size: tuple[int, int], side: int, frames: int = 1) -> tuple[int, int]:
    """A tall screenshot or a panorama keeps half of `side` across, so that it stays readable."""
    shorter, longer = sorted(size)
    scale = min(
        1,
        max(side / longer, side / 2 / shorter),
        MAX_WEBP_SIDE / longer,
        sqrt(MAX_PIXELS_KEPT / (frames * shorter * longer)),
    )
    return max(round(size[0] * scale), 1), max(round(size[1] * scale), 1)


def in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    if profile:
        with suppress(OSError, ImageCms.PyCMSError):  # browsers ignore a broken profile too
            own, srgb = ImageCms.ImageCmsProfile(BytesIO(profile)), ImageCms.createProfile("sRGB")
            picture = ImageCms.profileToProfile(picture, own, srgb, outputMode=mode) or picture
    return picture.convert(mode)


def redraw(frame: Image.Image, size: tuple[int, int], square: int) -> Image.Image:
    """It shrinks first, since every other step makes a copy."""
    frame.load()
    exif, profile = frame.getexif(), frame.info.get("icc_profile")
    if frame.mode.startswith("I"):  # 16 bits of grey, which `convert` would cut off at 255
        frame = frame.point(lambda value: value / 256).convert("L")
    elif frame.mode in ("1", "P", "PA") or "transparency" in frame.info:
        frame = frame.convert("RGBA" if frame.has_transparency_data else "RGB")
    small = in_srgb(frame.resize(size, Image.Resampling.LANCZOS, reducing_gap=3), profile)
    bare = Image.frombytes(small.mode, small.size, small.tobytes())
    bare.getexif()[0x0112] = exif.get(0x0112, 1)  # the orientation
    upright = ImageOps.exif_transpose(bare)
    return ImageOps.fit(upright, (square, square)) if square else upright


def plays(picture: Image.Image) -> int:
    """0 is for ever. A GIF counts its repeats, and without a count it plays once."""
    loop = picture.info.get("loop")
    return 1 if loop is None else min(loop + (loop > 0 and picture.format == "GIF"), 65_535)


def as_webp(
    picture: Image.Image, side: int, square: bool, still: bool
) -> tuple[Image.Image, bytes]:
    # A camera's further frames are previews or depth maps.
    count = 1 if still or picture.format in ("MPO", "HEIF") else getattr(picture, "n_frames", 1)
    if count > MAX_FRAMES or count * picture.width * picture.height > MAX_PIXELS_READ:
        raise Refused("too_many_frames")
    size, loop = size_within(picture.size, 2 * side if square else side, count), plays(picture)
    picture.draft(None, size)
    frames, durations = [], []
    for frame in ImageSequence.Iterator(picture) if count > 1 else [picture]:
        frames.append(redraw(frame, size, side * square))
        durations.append(frame.info.get("duration") or 100)
    animation = {"save_all": True, "append_images": frames[1:], "duration": durations, "loop": loop}
    frames[0].save(
        output := BytesIO(), "WEBP", quality=QUALITY, method=2, **animation if count > 1 else {}
    )
    return frames[0], output.getvalue()


def work(content: bytes, job: dict[str, Any]) -> tuple[dict[str, object], bytes]:
    formats = FORMATS
    if "side" in job and content[4:8] == b"ftyp":
        from pi_heif import register_heif_opener  # here, since it takes long to load

        register_heif_opener()
        formats = [*FORMATS, "HEIF"]
    try:
        picture = Image.open(BytesIO(content), formats=formats)
    except UnidentifiedImageError:
        return {}, b""
    is_reduced = "side" in job and picture.format in ("JPEG", "MPO")
    limit = job["max_pixels"] * (JPEG_REDUCTION if is_reduced else 1)
    if picture.width * picture.height > limit:
        raise Refused("too_many_pixels")
    if max(picture.size) > MAX_SIDE:
        raise Refused("too_costly")
    if "side" not in job:
        return {"format": picture.format}, b""
    first, webp = as_webp(picture, job["side"], job["square"], job["still"])
    return {"width": first.width, "height": first.height}, webp


def main() -> None:
    job = json.loads(sys.argv[1])
    limit_this_process(job["seconds"])
    warnings.simplefilter("ignore")
    Image.MAX_IMAGE_PIXELS = None  # the job has its own limit
    drawn = b""
    try:
        facts, drawn = work(sys.stdin.buffer.read(), job)
    except Refused as refused:
        facts = {"problem": str(refused)}
    except MemoryError:
        facts = {"problem": "too_costly"}
    except Exception:  # each format's reader has errors of its own
        facts = {"problem": "damaged"}
    sys.stdout.buffer.write(json.dumps(facts).encode() + b"\n" + drawn)


if __name__ == "__main__":
    main()
