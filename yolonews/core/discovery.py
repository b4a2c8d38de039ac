"""Finds the modules in which features declare things, as Django's admin finds each `admin.py`."""

import pkgutil
from functools import cache
from importlib import import_module
from importlib.machinery import PathFinder
from types import ModuleType

# After the project itself, lowest first: an app may use only those before it, and `yolonews.core`.
PROJECT_APPS = [
    "yolonews",
    "accounts",
    "boards",
    "posts",
    "search",
    "notifications",
    "moderation",
    "gateways",
    "federation",
    "transfer",
]


@cache
def features() -> list[str]:
    """Each app, and the packages directly in it. The project's own top level is not a feature."""
    found = []
    for app in PROJECT_APPS:
        inside = pkgutil.iter_modules(import_module(app).__path__, f"{app}.")
        found += [app, *(module.name for module in inside if module.ispkg)]
    return [name for name in found if name not in ("yolonews", "yolonews.settings")]


@cache
def feature_modules(name: str) -> list[ModuleType]:
    """Imports the module of this name from every feature that has one."""
    return [
        import_module(f"{feature}.{name}")
        for feature in features()
        if PathFinder.find_spec(name, import_module(feature).__path__)
    ]
