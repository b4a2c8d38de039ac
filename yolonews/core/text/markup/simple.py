"""Renders the texts that use none of the site's additions to CommonMark, with a parser written in Rust.

That is most comments. `tests/core/test_markup.py` compares the two parsers.
"""

import re

import pyromark

MAX_LENGTH = 4000
# Latin, Greek and Cyrillic, and the usual typographic signs. Other scripts have rules of their own.
OTHER_CHARACTER = re.compile(
    "[^\n -~\xa1-\xac\xae-\u02ff\u0370-\u0482\u048a-\u052f\u2010-\u2027\u20ac]"
)
# Links, mentions, tables, code blocks and spoilers; and what the two parsers might read differently.
OTHER_SYNTAX = re.compile(
    r"[\[<@~|&\\]|://|www\.|```|:::|  |^ | $|^[-+*>\d.) ]{5}|^[-+*>\d.) ]+$", re.MULTILINE
)


def to_html(text: str) -> str | None:
    """None if it needs the site's own parser."""
    if len(text) > MAX_LENGTH or OTHER_CHARACTER.search(text) or OTHER_SYNTAX.search(text):
        return None
    return pyromark.html(text)
