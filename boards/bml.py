"""BML, in which tribune clients write: a few tags without attributes, and all else is text."""

import re
from collections.abc import Callable

TAG = re.compile(r"<(/?)(b|i|u|s|tt|code)>")


def _paired_tags(text: str) -> list[re.Match[str]]:
    """Any other tag is shown as it was typed."""
    paired: list[re.Match[str]] = []
    unclosed: list[re.Match[str]] = []
    for tag in TAG.finditer(text):
        if not tag[1]:
            unclosed.append(tag)
        elif tag[2] in (opening[2] for opening in unclosed):
            while (opening := unclosed.pop())[2] != tag[2]:
                pass
            paired += (opening, tag)
    return sorted(paired, key=re.Match.start)


def to_html(text: str, write_text: Callable[[str], str]) -> str:
    parts: list[str] = []
    position = 0
    for tag in _paired_tags(text):
        parts += (
            write_text(text[position : tag.start()]),
            f"<{tag[1]}{'code' if tag[2] == 'tt' else tag[2]}>",
        )
        position = tag.end()
    return "".join(parts) + write_text(text[position:])
