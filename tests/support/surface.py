"""Describes all that a program can be written against, so that a release can be frozen.

In a clone of the release, with this file copied in:
    python -m tests.support.surface > tests/fixtures/release-<commit>.txt
"""

import ast
import inspect
import os
from importlib import import_module

import django
from django.conf import settings
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver


def routes(patterns, prefix=""):
    """Each route, with its entry in a `urls.py`."""
    for entry in patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, f"{prefix}{entry.pattern}")
        else:
            yield f"{prefix}{entry.pattern}", entry


def parameters(thing):
    """Such as `user reason= *once=`: a default is `=`, and a keyword-only one starts with `*`."""
    try:
        found = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return []
    marks = {"KEYWORD_ONLY": "*", "VAR_POSITIONAL": "...", "VAR_KEYWORD": "**"}
    return [
        f"{marks.get(p.kind.name, '')}{p.name}{'' if p.default is p.empty else '='}"
        for p in found
        if p.name != "self"
    ]


def _defined_in(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            for name in (n for target in targets for n in ast.walk(target)):
                if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store):
                    yield name.id, None


def _public(owner, body, prefix):
    for name, node in _defined_in(body):
        if not name.startswith("_") and hasattr(owner, name):
            thing = getattr(owner, name)
            yield " ".join([f"python {prefix}{name}", *(parameters(thing) if node else ())])
            if isinstance(node, ast.ClassDef):
                yield from _public(thing, node.body, f"{prefix}{name}.")


def python_names():
    for app in settings.PROJECT_APPS:
        for path in sorted((settings.BASE_DIR / app).rglob("*.py")):
            parts = path.relative_to(settings.BASE_DIR).with_suffix("").parts
            if parts[-1] != "__main__":
                module = ".".join(parts).removesuffix(".__init__")
                body = ast.parse(path.read_text("utf-8")).body
                yield from _public(import_module(module), body, f"{module}:")


def _fields(schema, components, prefix=""):
    for part in (schema, *schema.get("allOf", ()), schema.get("items", {})):
        if "$ref" in part:
            yield from _fields(components[part["$ref"].rpartition("/")[2]], components, prefix)
    for name, field in schema.get("properties", {}).items():
        yield f"{prefix}{name}"
        yield from _fields(field, components, f"{prefix}{name}.")


def api():
    from drf_spectacular.generators import SchemaGenerator

    document = SchemaGenerator().get_schema(public=True)
    components = document["components"]["schemas"]
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            words = [f"id={operation['operationId']}"]
            words += (f"?{p['name']}" for p in operation.get("parameters", ()))
            answers = {f"{s}:": a for s, a in operation["responses"].items() if s[0] == "2"}
            for side, message in {"in:": operation.get("requestBody", {}), **answers}.items():
                schema = message.get("content", {}).get("application/json", {}).get("schema", {})
                words += [side] * (side != "in:") + [side + f for f in _fields(schema, components)]
            yield " ".join([f"api {method}:{path}", *words])


def commands():
    for name, app in sorted(get_commands().items()):
        if app == "yolonews":
            actions = load_command_class(app, name).create_parser("", name)._actions
            flags = (flag for a in actions for flag in a.option_strings or [a.dest])
            yield " ".join([f"command {name}", *flags])


def outside_python():
    """One line for each thing: its kind, its name, and then what it takes or gives."""
    from yolonews.settings.environment import OPTIONS

    from yolonews.celery import app
    from yolonews.core.background.jobs import all_jobs

    yield from (f"route /{route}" for route, _ in routes(get_resolver().url_patterns))
    yield from api()
    yield from commands()
    yield from (f"variable {option.variable}" for option in OPTIONS)
    yield from (
        f"setting {name}" for name in dir(import_module("yolonews.settings")) if name.isupper()
    )
    yield from (f"job {name}" for name in all_jobs())
    for name, task in app.tasks.items():
        if name.startswith("yolonews"):
            yield " ".join([f"task {name}", *parameters(task.run)])


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "yolonews.settings"
    django.setup()
    print(*sorted({*python_names(), *outside_python()}), sep="\n")
