"""Markdown as members write it, checked and ready to store."""

from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from yolonews.core import markup
from yolonews.core.banned_domains import refuse_banned
from yolonews.core.validation import Unacceptable, clean_text, validated

from .models import User


@dataclass(frozen=True)
class Writing:
    text: str
    # Resolved once, on saving, so that showing the text needs no look-up.
    mentioned: tuple[User, ...] = ()
    images: tuple[str, ...] = ()
    links: tuple[str, ...] = ()

    @property
    def mentions(self) -> tuple[str, ...]:
        return tuple(user.username for user in self.mentioned)

    def refuse_banned_links(self, field: str, earlier_text: str = "") -> None:
        refuse_banned(field, self.links, lambda: stored_writing(earlier_text).links)

    def as_argument(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "mentions": " ".join(self.mentions),
            "images": self.images,
            "mentioned": [str(user.id) for user in self.mentioned],
        }


def clean_writing(text: str, what: str, limit: int, required: bool = True) -> Writing:
    text = clean_text(text, what, limit, required)
    if not text:
        return Writing("")
    references = markup.inspect(text)
    if required and references.is_blank:
        raise Unacceptable(f"The {what} can't be empty, and this one would show nothing.")
    mentioned = User.objects.find_many(references.names)
    return Writing(text, tuple(mentioned), tuple(references.images), tuple(references.links))


def stored_writing(text: str) -> Writing:
    """For a text that was accepted once, and so is not refused now."""
    try:
        return clean_writing(text, "text", len(text), required=False)
    except Unacceptable:
        return Writing(text)


def preview(text: str, limit: int) -> Markup:
    writing = validated("text", clean_writing, text, "text", limit, False)
    return markup.render_uncached(writing.text, writing.mentions)
