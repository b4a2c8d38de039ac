"""Members' Markdown, with its mentions looked up."""

from django.utils.translation import gettext as _
from markupsafe import Markup

from yolonews.core.text import markup
from yolonews.core.text.validation import Unacceptable, validated
from yolonews.core.text.writing import Writing, parse_writing

from .models import User


def clean_writing(text: str, what: str, limit: int, required: bool = True) -> Writing:
    return parse_writing(text, what, limit, required, User.objects.mentioned)


def stored_writing(text: str) -> Writing:
    """For a text that was accepted once, and so is not refused now."""
    try:
        return clean_writing(text, _("text"), len(text), required=False)
    except Unacceptable:
        return Writing(text)


def preview(text: str, limit: int) -> Markup:
    writing = validated("text", clean_writing, text, _("text"), limit, False)
    return markup.render_uncached(writing.text, writing.mentions)
