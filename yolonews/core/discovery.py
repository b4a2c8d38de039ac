import pkgutil
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from django.conf import settings


@cache
def feature_modules(name: str) -> list[ModuleType]:
    """Imports the module of this name from every app and feature that has one."""
    packages: list[str] = []
    for app in settings.PROJECT_APPS:
        features = pkgutil.iter_modules(import_module(app).__path__, f"{app}.")
        packages += [app, *(feature.name for feature in features if feature.ispkg)]
    return [import_module(f"{p}.{name}") for p in packages if find_spec(f"{p}.{name}")]
