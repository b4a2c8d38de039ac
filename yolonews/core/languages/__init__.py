"""The language and time zone of whoever is being answered. Commands and logs stay in English."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.conf import settings
from django.utils import translation

from . import catalogs


class Locale(NamedTuple):
    """All that translated text can depend on. It is part of the key of whatever caches such text."""

    language: str = "en"
    time_zone: str = "UTC"


class _PerThread(threading.local):
    # Django keeps the language too, but pages ask often, and its `Local` is slow to read.
    locale = Locale()


_thread = _PerThread()


def current() -> Locale:
    return _thread.locale


def activate(locale: Locale) -> None:
    if locale.language != _thread.locale.language:
        catalogs.prepare()
        translation.activate(locale.language)
    _thread.locale = locale


@contextmanager
def speaking(language: str, time_zone: str = "UTC") -> Iterator[None]:
    """For text that goes to someone other than the sender of a request, such as a mail."""
    before = current()
    is_known = language in catalogs.available()
    activate(Locale(language if is_known else settings.LANGUAGE, time_zone))
    try:
        yield
    finally:
        activate(before)
