"""Describes the routes, fields, commands and settings that programs rely on, so that a release can be frozen.

In a clone of the release, with this file copied in:
    python -m tests.support.surface > tests/fixtures/release-<commit>.txt
"""

import os

import django
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver


def routes(patterns, prefix=""):
    """Each route, with its entry in a `urls.py`."""
    for entry in patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, f"{prefix}{entry.pattern}")
        else:
            yield f"{prefix}{entry.pattern}", entry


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


def lines():
    """One for each thing: its kind, its name, and then what it takes or gives."""
    from yolonews.core.background.jobs import all_jobs
    from yolonews.core.environment import OPTIONS

    yield from (f"route /{route}" for route, _ in routes(get_resolver().url_patterns))
    yield from api()
    yield from commands()
    yield from (f"variable {option.variable}" for option in OPTIONS)
    yield from (f"job {name}" for name in all_jobs())


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "yolonews.settings"
    django.setup()
    print(*sorted(set(lines())), sep="\n")
