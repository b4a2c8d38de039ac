import re
from collections.abc import Callable
from functools import lru_cache
from html import escape

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import STANDARD_TYPES
from pygments.util import ClassNotFound

# Some lexers are quadratic within a line or a run of blanks, where no deadline can interrupt them.
MAX_LENGTH = 10_000
MAX_LINE = 500
LONG_BLANK = re.compile(r"\s{150}")
MAX_SWELLING = 18  # as with a list of one-digit numbers


@lru_cache(maxsize=64)
def _lexer(language: str) -> Lexer | None:
    try:
        return get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return None


def highlighted(code: str, language: str, check_deadline: Callable[[], None]) -> str:
    lexer = _lexer(language) if language and len(code) <= MAX_LENGTH else None
    if (
        lexer is None
        or LONG_BLANK.search(code)
        or any(len(line) > MAX_LINE for line in code.splitlines())
    ):
        return escape(code, False)
    parts = []
    for kind, text in lexer.get_tokens(code):
        check_deadline()
        css_class = STANDARD_TYPES.get(kind, "").strip("w")
        parts.append(
            f'<span class="{css_class}">{escape(text, False)}</span>'
            if css_class
            else escape(text, False)
        )
    return html if len(html := "".join(parts)) <= MAX_SWELLING * len(code) else escape(code, False)
