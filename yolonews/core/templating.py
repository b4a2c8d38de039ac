from collections.abc import Callable
from functools import cache

from django.template import engines
from markupsafe import Markup


@cache
def macro(template: str, name: str) -> Callable[..., Markup]:
    """A template's macro, to call from Python. It has no request, so no reader can leak into it."""
    module = engines["jinja2"].env.get_template(template).module  # type: ignore[attr-defined]
    found: Callable[..., Markup] = getattr(module, name)
    return found
