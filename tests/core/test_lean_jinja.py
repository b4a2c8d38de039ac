import jinja2
import pytest
from django.utils.functional import lazystr
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup

from yolonews.core.http.lean_jinja import Environment

TEMPLATE = """
{% macro inner(x, y="<") %}<i title="{{ x }}">{{ y }}{{ caller() if caller }}</i>{% endmacro %}
{% set captured %}{{ value }}{% endset %}
{% block main %}{% for n in (1, 2) %}{{ same(value) }}{{ loop.cycle(value, n) }}{% endfor %}{% endblock %}
{{ captured }} {{ captured ~ "<" }} {{ inner(value, y=value) }} {{ self.main() }}
{% call inner(value) %}{{ value }}{% endcall %} {% filter upper %}{{ value }}{% endfilter %}
"""
LEAN, PLAIN = (
    kind(autoescape=True).from_string(TEMPLATE, {"same": lambda value: value})
    for kind in (Environment, jinja2.Environment)
)


class Subclass(str):
    pass


@given(st.text("<>&'\"a \n\0é"))
def test_any_text_renders_as_in_plain_jinja(text):
    for value in (text, Markup(text), Subclass(text), lazystr(text), [text]):
        assert LEAN.render(value=value) == PLAIN.render(value=value)


@pytest.mark.parametrize("value", [-3, True, 1.5, None, b"<"])
def test_other_values_render_as_in_plain_jinja(value):
    assert LEAN.render(value=value) == PLAIN.render(value=value)
