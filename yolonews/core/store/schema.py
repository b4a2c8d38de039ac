"""The stored format's version, and the migrations that move it forward."""

from collections.abc import Callable
from importlib import import_module

from .. import keys, store
from ..discovery import feature_modules
from ..errors import Conflict
from .manager import batches
from .scripts import Script

SET_FORMAT = Script("core/set_format")
FIRST_VERSION = 1


def _drop_cached_timelines(redis: store.Client) -> None:
    """Each is built again when it is next read."""
    for batch in batches(redis.scan_iter("timeline[:.]*", count=5000), 500):
        redis.unlink(*batch)


# These two go by name, since they import the apps.
def _to_format_3(redis: store.Client) -> None:
    import_module("yolonews.migrations.format_3").migrate()


def _to_format_4(redis: store.Client) -> None:
    _drop_cached_timelines(redis)
    import_module("yolonews.migrations.format_4").migrate()


# MIGRATIONS[0] turns format 1 into format 2, and so on. Each works in batches and can be run
# again from its start, since it may be killed half-way.
MIGRATIONS: list[Callable[[store.Client], None]] = [
    _drop_cached_timelines,
    _to_format_3,
    _to_format_4,
]


def current_version() -> int:
    return FIRST_VERSION + len(MIGRATIONS)


def stored_version() -> int | None:
    stored = store.client().get(keys.schema_version())
    return None if stored is None else int(stored)


def migrate(announce: Callable[[str], object] = print) -> None:
    """Brings the data to this code's format; refuses data that is newer than the code."""
    redis = store.client()
    if stored_version() is None:
        for presets in feature_modules("presets"):
            presets.install()
        redis.set(keys.schema_version(), current_version(), nx=True)
    while (version := stored_version() or FIRST_VERSION) < current_version():
        announce(f"Migrating the data from format {version} to {version + 1}.")
        MIGRATIONS[version - FIRST_VERSION](redis)
        SET_FORMAT(version=version + 1)
    if version > current_version():
        raise Conflict(
            f"The data is in format {version}, but this YOLONews knows formats up to "
            f"{current_version()}. Upgrade YOLONews.",
            "newer_data",
        )


def migrate_imported(version: int) -> None:
    """After an export of that format has been loaded. What is in today's format stays as it is."""
    for migration in MIGRATIONS[version - FIRST_VERSION :]:
        migration(store.client())
