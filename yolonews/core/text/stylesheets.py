"""CSS that admins and members write. The site's security policy keeps it from loading anything outside."""

from collections.abc import Iterable, Iterator
from typing import Any

import tinycss2
from django.conf import settings
from django.http import HttpResponse
from django.utils.translation import gettext as _

from ..clock import DAY
from .validation import Unacceptable, clean_text


def _errors(nodes: Iterable[Any]) -> Iterator[Any]:
    for node in nodes:
        if node.type == "error":
            yield node
        elif node.type in ("qualified-rule", "at-rule"):
            yield from _errors([*node.prelude, *tinycss2.parse_blocks_contents(node.content or [])])
        elif node.type == "declaration":
            yield from _errors(node.value)


def clean_css(text: str) -> str:
    css = clean_text(text, _("stylesheet"), settings.MAX_CSS_LENGTH, required=False)
    try:
        error = next(_errors(tinycss2.parse_stylesheet(css)), None)
    except RecursionError:
        raise Unacceptable(_("The stylesheet is nested too deeply.")) from None
    if error:
        raise Unacceptable(
            _("Line %(line)s is not valid CSS: %(problem)s")
            % {"line": error.source_line, "problem": error.message}
        )
    return css


def stylesheet_response(css: str, audience: str) -> HttpResponse:
    """Its address names its version, so it can be kept."""
    return HttpResponse(
        css,
        "text/css; charset=utf-8",
        headers={"Cache-Control": f"{audience}, max-age={365 * DAY}"},
    )
