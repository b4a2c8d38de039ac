"""Turns the parser's events into HTML. All that was typed is escaped here, and only these tags are written."""

import re
import time
from collections.abc import Callable, Iterator
from html import escape
from math import inf
from typing import Any

from yolonews.core.http.paths import path_to

from ..links import image_uri, proxy_path
from .addresses import GAP, MENTION, bare_addresses, has_bare_addresses, href_of, readable
from .highlighting import highlighted
from .parsing import Event, Source

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
REL = ' rel="nofollow ugc noopener"'
INLINE = {"Emphasis": "em", "Strong": "strong", "Strikethrough": "s"}
BLOCKS = {"Paragraph": "p", "HtmlBlock": "p", "BlockQuote": "blockquote", "Item": "li"}
BREAKS = {"SoftBreak": "\n", "HardBreak": "<br>\n"}
# A reference link repeats its address wherever it is used, and a table fills out its short rows.
MAX_SWELLING = 20
MAX_DEPTH = 100


class TooComplex(Exception):
    """Rendering ran past its deadline, or would give far more than was typed."""


class Writer:
    """For one text. `member_named` gives the username that a typed name stands for, if any."""

    def __init__(self, member_named: Callable[[str], str | None], seconds: float = inf) -> None:
        self.member_named = member_named
        self.images: dict[str, None] = {}
        self.links: list[str] = []
        self._earliest, self._deadline = time.monotonic() + seconds, time.thread_time() + seconds
        self._out: list[str] = []
        self._endings: list[str] = []  # of the elements that are open
        self._links_open = self._spent = 0
        self._notes: dict[str, slice] = {}  # by label, where each is in `_out`
        self._note_numbers: dict[str, int] = {}

    def check_deadline(self) -> None:
        # The wall time first, since reading the processor time takes a system call.
        if time.monotonic() > self._earliest and time.thread_time() > self._deadline:
            raise TooComplex

    def html(self, text: str, source: Source | None = None) -> str:
        self._source = source or Source(text, self.member_named)
        self._events: Iterator[Event] = iter(self._source.events())
        self._has_references = (
            has_bare_addresses(text) or "@" in text or "~" in text or self._source.is_marked
        )
        self._direction = ' dir="auto"' if not text.isascii() and RIGHT_TO_LEFT.search(text) else ""
        self._room = MAX_SWELLING * len(text) + 2000
        self._write()
        html = self._with_notes() if self._notes else "".join(self._out)
        if len(html) > self._room:
            raise TooComplex
        self.check_deadline()
        return html

    def _write(self, until_depth: int = -1) -> None:
        out, endings = self._out, self._endings
        for event in self._events:
            if type(event) is str:
                out.append(BREAKS.get(event) or f"{self._new_line()}<hr>\n")
                continue
            [(kind, value)] = event.items()
            if kind == "Text" and (self._has_references or self._links_open):
                out.append(self.text(self._source.shown(value)))
            elif kind == "Text":
                out.append(self.words(value))
            elif kind == "End":
                out.append(ending := endings.pop())
                self._links_open -= ending == "</a>"
                if len(endings) == until_depth:
                    return
            elif kind == "Start":
                self._start(*((value, None) if type(value) is str else next(iter(value.items()))))
            else:
                self._leaf(kind, value)

    def words(self, text: str) -> str:
        return escape(text, False)

    def link(self, href: str, title: str = "") -> str:
        """Its opening tag."""
        self.links.append(href)
        title = title and f' title="{escape(title)}"'
        return f'<a href="{escape(href)}"{title}{REL}>'

    def text(self, text: str) -> str:
        """With its addresses and mentions linked."""
        if self._links_open:
            return escape(text.replace(GAP, ""), False)
        parts: list[str] = []
        position = 0
        for start, end, href in bare_addresses(text):
            self.check_deadline()
            label = escape(readable(text[start:end].replace(GAP, "")), False)
            parts += self._with_mentions(text[position:start]), self.link(href), label, "</a>"
            position = end
        return "".join(parts) + self._with_mentions(text[position:])

    def _with_mentions(self, text: str) -> str:
        parts, position = [], 0
        for found in MENTION.finditer(text) if "@" in text or "~" in text else ():
            if username := self.member_named(found[1]):
                before = self.words(text[position : found.start()].replace(GAP, ""))
                parts.append(f'{before}<a href="{path_to("user", username)}"{REL}>{found[0]}</a>')
                position = found.end()
        return "".join(parts) + self.words(text[position:].replace(GAP, ""))

    def _new_line(self) -> str:
        return "\n" if self._out and not self._out[-1].endswith("\n") else ""

    def _open(self, opening: str, ending: str) -> None:
        self._out.append(opening)
        self._endings.append(ending)

    def _open_block(self, tag: str, attributes: str = "", inside: str = "") -> None:
        direction = "" if self._endings else self._direction
        self._open(f"{self._new_line()}<{tag}{attributes}{direction}>{inside}", f"</{tag}>\n")

    def _start(self, tag: str, details: Any) -> None:
        if len(self._endings) > MAX_DEPTH or len(self._out) > self._room:
            raise TooComplex
        if tag in BLOCKS:
            self._open_block(BLOCKS[tag])
        elif tag in INLINE:
            self._open(f"<{INLINE[tag]}>", f"</{INLINE[tag]}>")
        else:
            self.check_deadline()
            STARTS[tag](self, details)

    def _leaf(self, kind: str, value: Any) -> None:
        if kind == "Code":
            self._out.append(f"<code>{escape(self._source.restored(value), False)}</code>")
        elif kind == "TaskListMarker":
            checked = ' checked="checked"' * value
            self._out.append(f'<label><input{checked} disabled="disabled" type="checkbox"> ')
            self._endings[-1] = f"</label>{self._endings[-1]}"
        elif kind == "FootnoteReference":
            label = value.casefold()
            is_first, number = (
                label not in self._note_numbers,
                self._note_numbers.setdefault(label, len(self._note_numbers) + 1),
            )
            opening = f'<sup id="fnref-{number}">' if is_first else "<sup>"
            self._out.append(f'{opening}<a href="#fn-{number}"{REL}>{number}</a></sup>')
        else:  # what looks like HTML
            self._out.append(escape(self._source.restored(value), False))

    def _plain_text_inside(self) -> str:
        parts, depth = [], 1
        for event in self._events:
            if not (depth := depth + ("Start" in event) - ("End" in event)):
                break
            parts.append(
                "\n" if type(event) is str else event.get("Text") or event.get("Code") or ""
            )
        return self._source.restored("".join(parts))

    def _heading(self, details: dict[str, Any]) -> None:
        self._open_block(details["level"].lower())

    def _list(self, start: int | None) -> None:
        self._open_block(
            "ul" if start is None else "ol", "" if start in (None, 1) else f' start="{start}"', "\n"
        )

    def _code_block(self, kind: Any) -> None:
        language = "" if kind == "Indented" else kind["Fenced"].strip().partition(" ")[0][:30]
        code = highlighted(self._plain_text_inside(), language, self.check_deadline)
        # Focusable, so that a wide block can be scrolled from the keyboard.
        self._out.append(f'{self._new_line()}<pre tabindex="0"><code>{code}</code></pre>\n')

    def _link(self, link: dict[str, str]) -> None:
        typed, kind = self._source.restored(link["dest_url"]), link["link_type"]
        href = href_of(f"mailto:{typed}" if kind == "Email" else typed)
        self._spend(len(href) + len(link["title"]))
        if kind in ("Autolink", "Email"):
            label = self._plain_text_inside()
            self._out.append(
                f"{self.link(href)}{escape(readable(label), False)}</a>"
                if href
                else escape(f"<{label}>", False)
            )
        elif (href or not typed) and not self._links_open:
            self._links_open += 1
            self._open(self.link(href, self._source.restored(link["title"])), "</a>")
        else:
            self._open("[", escape(f"]({typed})", False))

    def _spend(self, characters: int) -> None:
        self._spent += characters
        if self._spent > self._room:
            raise TooComplex

    def _image(self, image: dict[str, str]) -> None:
        """An outside one is shown through the site's proxy."""
        typed, title = map(self._source.restored, (image["dest_url"], image["title"]))
        self._spend(len(typed) + len(title))
        href, alternative = href_of(typed), self._plain_text_inside()
        if not (uri := image_uri(href)):
            self._out.append(
                escape(alternative if href or not typed else f"![{alternative}]({typed})", False)
            )
            return
        self.links.append(href)
        self.images[uri] = None
        title = title and f' title="{escape(title)}"'
        self._out.append(
            f'<img src="{escape(proxy_path(uri))}" alt="{escape(alternative)}"{title} loading="lazy">'
        )

    def _table(self, alignments: tuple[str, ...]) -> None:
        # The Content-Security-Policy forbids a style attribute.
        self._alignments = [
            "" if each == "None" else f' align="{each.lower()}"' for each in alignments
        ]
        self._open_block("table", ' tabindex="0"')

    def _table_head(self, _details: None) -> None:
        self._cell, self._column = "th", 0
        self._open("<thead>\n<tr>\n", "</tr>\n</thead>\n")

    def _table_row(self, _details: None) -> None:
        if self._cell == "th":
            self._out.append("<tbody>\n")
            self._endings[-1] = "</tbody>\n</table>\n"
        self._cell, self._column = "td", 0
        self._open("<tr>\n", "</tr>\n")

    def _table_cell(self, _details: None) -> None:
        self._spend(10)
        self._open(f"<{self._cell}{self._alignments[self._column]}>", f"</{self._cell}>\n")
        self._column += 1

    def _spoiler(self, title: str) -> None:
        self._open(
            f'{self._new_line()}<details><summary dir="auto">{escape(title, False) or "Spoiler"}</summary>\n',
            "</details>\n",
        )

    def _footnote(self, label: str) -> None:
        """It is moved to the end, if anything refers to it."""
        start = len(self._out)
        self._open("", "")
        self._write(until_depth=len(self._endings) - 1)
        self._notes.setdefault(label.casefold(), slice(start, len(self._out)))

    def _with_notes(self) -> str:
        notes = []
        for label, number in self._note_numbers.items():
            place = self._notes.get(label, slice(0))
            text, self._out[place] = (
                "".join(self._out[place]).lstrip(),
                [""] * len(self._out[place]),
            )
            way_back = f' <a href="#fnref-{number}"{REL}>↩\ufe0e</a>'
            text = f"{text[:-5]}{way_back}</p>\n" if text.endswith("</p>\n") else text + way_back
            notes.append(f'<li id="fn-{number}">{text}</li>\n')
        listed = "".join(notes)
        return "".join(self._out) + (
            listed and f"<hr>\n<section>\n<ol>\n{listed}</ol>\n</section>\n"
        )


STARTS: dict[str, Callable[[Writer, Any], None]] = {
    "Heading": Writer._heading,
    "List": Writer._list,
    "CodeBlock": Writer._code_block,
    "Link": Writer._link,
    "Image": Writer._image,
    "Table": Writer._table,
    "TableHead": Writer._table_head,
    "TableRow": Writer._table_row,
    "TableCell": Writer._table_cell,
    "Spoiler": Writer._spoiler,
    "FootnoteDefinition": Writer._footnote,
}
