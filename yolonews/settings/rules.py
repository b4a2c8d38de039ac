"""Gathers every feature's `settings.py`. Lua scripts read the same names as `settings.NAME`."""

from yolonews.core.discovery import feature_modules

for _module in feature_modules("settings"):
    globals().update((name, value) for name, value in vars(_module).items() if name.isupper())
