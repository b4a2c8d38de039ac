"""Jinja, without some of the work that it repeats for each call and each value.

With plain Jinja, a member's front page takes 16% longer.
"""

import re
from collections.abc import Callable, MutableMapping
from typing import Any

import jinja2
import markupsafe
from jinja2 import compiler, nodes, runtime

_needs_escaping = re.compile("[&<>'\"]").search


def escape(value: object) -> str:
    """Wraps no `Markup` around what is safe as it is, since the result is only joined."""
    if type(value) is markupsafe.Markup or (type(value) is str and not _needs_escaping(value)):
        return value
    return str(value) if type(value) is int else markupsafe.escape(value)


class Compiler(compiler.CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: compiler.Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escape")


class Context(runtime.Context):
    def call(
        self,
        function: Callable[..., Any],
        /,
        *args: Any,
        _block_vars: object = None,
        _loop_vars: object = None,
        **kwargs: Any,
    ) -> Any:
        """Skips Jinja's inspection of a function, unless that asks for the context."""
        if hasattr(function, "jinja_pass_arg"):
            return super().call(function, *args, **kwargs)
        return function(*args, **kwargs)


class Environment(jinja2.Environment):
    code_generator_class = Compiler
    context_class = Context

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own ChainMap is slow to copy, which it does for every render and import.
        return {**self.globals, **(d or {})}
