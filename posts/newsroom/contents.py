"""A long article's table of contents."""

import re
from typing import NamedTuple

from django.conf import settings
from markupsafe import Markup

# Rendered text has every typed `<` escaped, so these can only be its own headings.
HEADING = re.compile(r"<h([1-3])([^>]*)>(.*?)</h\1>", re.DOTALL)


class Section(NamedTuple):
    anchor: str
    title: str
    is_nested: bool


def with_contents(html: Markup) -> tuple[Markup, list[Section]]:
    levels = [level for level, *_ in HEADING.findall(html)]
    if len(levels) < 2 or len(html) < settings.CONTENTS_LENGTH:
        return html, []
    sections: list[Section] = []
    top_level = min(levels)

    def anchored(heading: re.Match[str]) -> str:
        level, attributes, title = heading.groups()
        sections.append(
            Section(f"section-{len(sections) + 1}", Markup(title).striptags(), level > top_level)
        )
        return f'<h{level} id="{sections[-1].anchor}"{attributes}>{title}</h{level}>'

    return Markup(HEADING.sub(anchored, str(html))), sections
