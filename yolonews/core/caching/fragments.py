from collections.abc import Callable, Hashable
from functools import cache

from django.template import engines
from markupsafe import Markup

from .. import languages
from . import Cache

_fragments: Cache[Markup] = Cache(megabytes=4)


@cache
def macro(template: str, name: str) -> Callable[..., Markup]:
    """A template's macro, to call from Python. It has no request, so no reader can leak into it."""
    module = engines["jinja2"].env.get_template(template).module  # type: ignore[attr-defined]
    found: Callable[..., Markup] = getattr(module, name)
    return found


def fragment(template: str, name: str, *arguments: Hashable) -> Markup:
    """A macro's result, cached. It must depend on nothing but its arguments and the locale."""
    key = (template, name, arguments, languages.current())
    if (html := _fragments.get(key)) is None:
        html = macro(template, name)(*arguments)
        _fragments.put(key, html, len(html))
    return html
