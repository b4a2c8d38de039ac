"""What Python can tell of a new text, for `lua/includes/holding.lua` to decide on."""

import re
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.trust.models import Filters
from yolonews.core.errors import Invalid
from yolonews.core.store.manager import digest
from yolonews.core.text import markup
from yolonews.core.text.words import Words

SHORTEST_REPEAT = 40  # "Thank you, that helped!" may be said anywhere
MAX_LINKS = 10


class Typed(NamedTuple):
    lines: str = ""  # such as a title and tags
    markdown: str = ""

    @property
    def text(self) -> str:
        return f"{self.lines}\n{self.markdown}".strip()

    def words(self) -> Words:
        """As shown, where `via**gra**` is one word; and as typed, which has the links' addresses."""
        return Words(f"{self.text}\n{markup.plain_text(markup.render_uncached(self.markdown))}")


NOTHING = Typed()


def _has_watched_word(typed: Typed, earlier: Typed, field: str) -> bool:
    filters = Filters.objects.get()
    if not (filters.refused or filters.held):
        return False
    if filters.refused.found_in(words := typed.words()):
        raise Invalid.of(**{field: _("This has a word that the site doesn't take.")})
    watched = filters.held.found_in(words)
    return bool(watched and watched - filters.held.found_in(earlier.words()))


def screen(
    author: User, typed: Typed, addresses: list[str], field: str = "text", earlier: Typed = NOTHING
) -> dict[str, Any]:
    """In an edit, what the `earlier` version had already is no cause to hold it again."""
    if author.is_staff:
        return {"fingerprints": [], "is_watched": False}
    is_watched, text, earlier_text = (
        _has_watched_word(typed, earlier, field),
        typed.text,
        earlier.text,
    )
    addresses = [address for address in addresses if address not in earlier_text]
    outside = [
        address
        for address in addresses
        if not address.startswith(("/", "#")) or address[:2] == "//"
    ]
    words = " ".join(re.findall(r"\w+", text.casefold()))
    # Many may cite one page, so a link counts as repeated only by the same author.
    repeated = [f"{author.id} {address.partition('#')[0]}" for address in outside[:MAX_LINKS]]
    repeated += [words] if len(words) >= SHORTEST_REPEAT else []
    return {
        "has_links": bool(outside),
        "is_watched": is_watched,
        "fingerprints": [digest(each)[:24] for each in repeated],
    }
