"""The cursor of Top, Best and Active. They are reordered between one page and the next, so no position would do.

The cursor holds the ids that were shown, and the next page is the best of the rest.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import lru_cache
from itertools import accumulate, pairwise

from yolonews.core.wording import refusal

PREFIX = "s"
MAX_LENGTH = 4000


@lru_cache(maxsize=256)
def as_cursor(ids: tuple[int, ...]) -> str:
    """The gaps between them, seven bits to a byte: about two characters for each post."""
    packed = bytearray()
    for earlier, later in pairwise([0, *sorted(ids)]):
        gap = later - earlier
        while gap > 127:
            packed.append(gap & 127 | 128)
            gap >>= 7
        packed.append(gap)
    return PREFIX + urlsafe_b64encode(packed).decode().rstrip("=")


def ids_in(cursor: str) -> tuple[int, ...]:
    try:
        packed = urlsafe_b64decode(cursor.removeprefix(PREFIX)[:MAX_LENGTH] + "==")
    except ValueError:
        raise refusal("bad_cursor") from None
    gaps, gap, shift = [], 0, 0
    for byte in packed:
        gap, shift = gap | (byte & 127) << shift, shift + 7
        if shift > 63:
            raise refusal("bad_cursor")
        if byte < 128:
            gaps.append(gap)
            gap = shift = 0
    return tuple(accumulate(gaps))
