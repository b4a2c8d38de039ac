"""What one request may spend on members' texts.

Lists end early well within it (`paging.how_many_fit`). This stops a route that has forgotten to.
"""

import logging
import threading
from math import inf

from django.conf import settings
from django.utils.translation import gettext as _

from .errors import Unavailable

# A page may be read twice to find where it ends, and its last text may be many times its Markdown.
PAGES = 12
RENDER_BUDGETS = 4

logger = logging.getLogger(__name__)


class _Left(threading.local):
    characters = seconds = inf  # outside a request


_left = _Left()


def start_request() -> None:
    _left.characters = PAGES * max(settings.MAX_PAGE_SIZE, settings.MAX_TEXT_LENGTH)
    _left.seconds = RENDER_BUDGETS * max(settings.PAGE_RENDER_BUDGET, settings.RENDER_BUDGET)


def end_request() -> None:
    _left.characters = _left.seconds = inf


def is_in_request() -> bool:
    return _left.characters != inf


def spend(characters: int, seconds: float = 0) -> None:
    _left.characters -= characters
    _left.seconds -= seconds
    if _left.characters < 0 or _left.seconds < 0:
        end_request()  # the page that says so may have a text too
        logger.error("A request has formatted more text than any page should.", stack_info=True)
        raise Unavailable(_("This page has too much text to show."), "too_much_text")
