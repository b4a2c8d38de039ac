"""A page's own title, for the submit form to offer."""

from threading import BoundedSemaphore

from django.conf import settings

from accounts.models import User
from yolonews.core import throttles
from yolonews.core.validation import CONTROLS

HEAD_SIZE = 512 * 1024
# Slow origins can hold one of a web process's threads, and no more.
_fetching = BoundedSemaphore(1)


def title_of(url: str, member: User) -> str:
    """Empty where none can be had."""
    # Imported here, to keep a web process small until it needs them.
    from selectolax.lexbor import LexborHTMLParser

    from yolonews.core.fetching import FetchFailed, fetch

    throttles.spend("TITLE_RATE", "look-ups", member.id)
    if not _fetching.acquire(blocking=False):
        return ""
    try:
        response = fetch(url, max_size=HEAD_SIZE, seconds=settings.TITLE_TIMEOUT, truncate=True)
    except FetchFailed:
        return ""
    finally:
        _fetching.release()
    html = LexborHTMLParser(response.text)
    declared, plain = html.css_first('meta[property="og:title"]'), html.css_first("head > title")
    title = (declared and declared.attributes.get("content")) or (plain.text() if plain else "")
    # A title in an encoding that the answer didn't name is better left to the member.
    return (
        ""
        if "\ufffd" in title
        else CONTROLS.sub("", " ".join(title.split()))[: settings.MAX_TITLE_LENGTH]
    )
