import shutil

import pytest
from django.utils.translation import trans_real

from yolonews.core import caching
from yolonews.core.languages import catalogs, choosing, sentences


@pytest.fixture
def own_catalog(settings):
    """Puts a file in the data folder as an operator would, and restarts what a restart would."""

    def restart():
        for cached in (
            catalogs.available,
            catalogs.prepare,
            catalogs.script,
            sentences._translated,
        ):
            cached.cache_clear()
        catalogs.prepare()
        trans_real.gettext_module._translations.clear()
        trans_real._translations.clear()
        trans_real._default, choosing._last_offered = None, ()
        trans_real.deactivate()
        caching.clear_all()

    def add(name, content):
        settings.OWN_LOCALE_DIR.mkdir(exist_ok=True)
        (settings.OWN_LOCALE_DIR / name).write_bytes(content)
        restart()

    yield add
    shutil.rmtree(settings.OWN_LOCALE_DIR, ignore_errors=True)
    restart()
