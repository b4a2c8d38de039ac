"""Turns a remote item into a title, a link and Markdown. Its HTML never reaches a page."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

import nh3
from django.conf import settings
from markdownify import MarkdownConverter

from yolonews.core.text import links, markup
from yolonews.core.text.validation import Unacceptable, shortened

from .addresses import host_of, own_host
from .documents import Document, Malformed, RemoteItem

MAX_TAGS = 5000
MAX_ATTACHMENTS = 10
PUNCTUATION = re.compile(r"[\\`*_\[\]<>&~|#]")
LEADING_MENTIONS = re.compile(r"\A(\s*@[\w.@:-]+)+")
_cleaner = nh3.Cleaner(
    attributes={"a": {"href"}, "img": {"src", "alt"}, "ol": {"start"}}, link_rel=None
)


class _Converter(MarkdownConverter):
    def convert_a(self, el: Any, text: str, parent_tags: set[str]) -> str:
        shown, address = el.get_text().strip(), el.get("href", "")
        if (
            "_noformat" in parent_tags
            or not (host := host_of(address))
            or re.fullmatch(r"#\w+", shown)
        ):
            return text
        if name := re.fullmatch(r"@([\w.-]+)(@\S+)?", shown):
            return f"@{name[1]}@{host}"
        return f"<{address}>" if shown == address else f"[{text.strip()}](<{address}>)"


def from_html(html: str) -> str:
    # Parsing takes time by the square of the depth, so what is past the limit is left out first.
    html = "<".join(html.split("<", MAX_TAGS)[:MAX_TAGS])
    try:
        return str(
            _Converter(heading_style="atx", escape_misc=True).convert(_cleaner.clean(html))
        ).strip()
    except RecursionError:
        raise Malformed from None


def _escaped(text: str) -> str:
    return PUNCTUATION.sub(r"\\\g<0>", " ".join(text.split()))


def _file_of(attachment: Document) -> tuple[str, bool]:
    """Its address, and whether it is a picture."""
    is_picture = attachment.type == "Image" or attachment.text("mediaType").startswith("image/")
    return attachment.address("href") or attachment.address("url"), is_picture


class Words(NamedTuple):
    title: str
    url: str
    text: str


def words_of(item: RemoteItem, shows_pictures: bool, group_name: str = "") -> Words:
    document, url = item.document, ""
    limit = settings.MAX_COMMENT_LENGTH if item.parent else settings.MAX_TEXT_LENGTH
    # Where PieFed leaves out a poll's name, the question is in the HTML alone.
    is_nameless_poll = document.type == "Question" and not document.text("name")
    text = ("" if is_nameless_poll else document.markdown) or from_html(document.text("content"))
    # A member of this site goes by their plain name here, and the group needs no mention.
    name = rf"@([\w-]{{1,64}})@{re.escape(own_host())}(?![\w@-]|\.\w)"
    text = re.sub(
        rf"\[{name}\]\([^)\s]{{1,2000}}\)|(?<![\w/]){name}",
        lambda found: "" if (found[1] or found[2]) == group_name else f"@{found[1] or found[2]}",
        text[: 2 * limit],
    ).strip()
    title = document.text("name").strip()
    if not (title or item.parent):
        first_line = LEADING_MENTIONS.sub("", text).strip().partition("\n")[0]
        title = markup.plain_text(markup.render_uncached(first_line[:1000])) or "…"
        if (
            len(title) <= settings.MAX_TITLE_LENGTH
            and title == first_line.replace("\\", "").strip()
        ):
            text = text.replace(first_line, "", 1).strip()

    answers = document.all("oneOf") + document.all("anyOf")
    parts = [text, "\n".join(f"- {_escaped(answer.text('name')[:200])}" for answer in answers)]
    for attachment in document.all("attachment")[:MAX_ATTACHMENTS]:
        address, is_picture = _file_of(attachment)
        if (
            address
            and not (url or item.parent)
            and (attachment.type == "Link" or document.type == "Page")
        ):
            with suppress(Unacceptable):
                url = links.clean_url(address)
        elif address and address not in text:
            label = _escaped(attachment.text("name")[:300]) or host_of(address)
            parts.append(f"{'!' * is_picture}[{label}](<{address}>)")
    if document.type in ("Video", "Audio") and not (url or item.parent):
        with suppress(Unacceptable):
            url = links.clean_url(item.page or item.id)
    text = "\n\n".join(filter(None, parts))
    if document.type == "Note" and (warning := markup.plain_text(document.text("summary")[:300])):
        text = f"::::::: spoiler {warning}\n{text}\n:::::::"
    if len(text) > limit:
        ending = f"…\n\n<{item.page or item.id}>"
        text = text[: limit - len(ending)] + ending
    if not shows_pictures or document.fields.get("sensitive") is True:
        text = markup.without_pictures(text)
    return Words(shortened(title, settings.MAX_TITLE_LENGTH), url, text)
