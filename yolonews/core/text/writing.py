"""Markdown as members write it, checked and ready to store."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from django.utils.translation import gettext as _

from . import markup
from .banned_domains import refuse_banned
from .validation import Unacceptable, clean_text


class Member(Protocol):
    @property
    def id(self) -> int: ...
    @property
    def username(self) -> str: ...


@dataclass(frozen=True)
class Writing:
    text: str
    # Resolved once, on saving, so that showing the text needs no look-up.
    mentioned: tuple[Member, ...] = ()
    images: tuple[str, ...] = ()
    links: tuple[str, ...] = ()

    @property
    def mentions(self) -> tuple[str, ...]:
        return tuple(user.username for user in self.mentioned)

    def refuse_banned_links(self, field: str, earlier_text: str = "") -> None:
        refuse_banned(field, self.links, lambda: _links_in(earlier_text))

    def as_argument(self) -> dict[str, Any]:
        """For a script."""
        return {
            "text": self.text,
            "mentions": " ".join(self.mentions),
            "images": self.images,
            "mentioned": [str(user.id) for user in self.mentioned],
        }


def _links_in(stored_text: str) -> list[str]:
    try:
        return markup.inspect(stored_text).links
    except Unacceptable:
        return []


def parse_writing(
    text: str,
    what: str,
    limit: int,
    required: bool,
    find_members: Callable[[list[str]], Sequence[Member]],
) -> Writing:
    text = clean_text(text, what, limit, required)
    if not text:
        return Writing("")
    references = markup.inspect(text)
    if required and references.is_blank:
        raise Unacceptable(
            _("The %(what)s can't be empty, and this one would show nothing.") % {"what": what}
        )
    mentioned = tuple(find_members(references.names))
    return Writing(text, mentioned, tuple(references.images), tuple(references.links))
