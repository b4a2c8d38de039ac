"""What Python can tell of a new text, for `lua/includes/holding.lua` to decide on."""

import re
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.trust.models import Filters
from yolonews.core.errors import Invalid
from yolonews.core.store.manager import digest

SHORTEST_REPEAT = 40  # "Thank you, that helped!" may be said anywhere
MAX_LINKS = 10


def screen(
    author: User, text: str, addresses: list[str], field: str = "text", earlier: str = ""
) -> dict[str, Any]:
    """In an edit, what the `earlier` version had already is no cause to hold it again."""
    if author.is_staff:
        return {"fingerprints": []}
    filters = Filters.objects.get()
    if filters.finds(filters.refuse_words, text):
        raise Invalid.of(**{field: _("This has a word that the site doesn't take.")})
    addresses = [address for address in addresses if address not in earlier]
    watched = [
        word for word in filters.hold_words if not (earlier and filters.finds([word], earlier))
    ]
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
        "is_watched": filters.finds(watched, text),
        "fingerprints": [digest(each)[:24] for each in repeated],
    }
