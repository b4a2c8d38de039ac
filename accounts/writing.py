"""Markdown as members write it, checked and ready to store."""

from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from yolonews.core import markup
from yolonews.core.validation import clean_text, validated

from .models import User


@dataclass(frozen=True)
class Writing:
    text: str
    # Resolved once, on saving, so that showing the text needs no look-up.
    mentioned: tuple[User, ...] = ()
    images: tuple[str, ...] = ()

    @property
    def mentions(self) -> tuple[str, ...]:
        return tuple(user.username for user in self.mentioned)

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
    return Writing(text, tuple(User.objects.find_many(references.names)), tuple(references.images))


def preview(text: str, limit: int) -> Markup:
    writing = validated("text", clean_writing, text, "text", limit, False)
    return markup.render_uncached(writing.text, writing.mentions)
