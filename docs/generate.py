"""Writes the manual's pages that follow from the code. Run it as `python -m docs.generate`."""

import os
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

import django

from yolonews.core.store.keyspace import Key, declarations

NOTICE = "<!-- Written by docs/generate.py. -->"
MOST_NEEDED = (
    "SITE_URL", "EMAIL_URL", "EMAIL_FROM", "REPLY_ADDRESS", "LANGUAGE", "DEFAULT_TIME_ZONE", "DATA_DIR",
    "BACKUP_DIR", "TRUSTED_PROXIES", "REDIS_MAX_MEMORY", "REDIS_URL", "SECRET_KEY",
)  # fmt: skip


def _table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> Iterator[str]:
    for cells in (headings, ("---",) * len(headings), *rows):
        yield f"| {' | '.join(cell.replace('|', '&#124;') for cell in cells)} |"


def _default(value: object) -> str:
    text = ("on" if value else "off") if isinstance(value, bool) else str(value)
    return text and f"`{text}`"


def settings_page() -> Iterator[str]:
    from yolonews.core.environment import OPTIONS

    yield "# Settings\n"
    yield "Each is an environment variable, or a line of the file that `YOLONEWS_ENV_FILE` names."
    yield "A change takes a restart. A limit is an upper one unless it says otherwise.\n"
    rows = {
        option.variable.removeprefix("YOLONEWS_"): (
            f"`{option.variable}`",
            _default(option.default),
            option.meaning,
        )
        for option in OPTIONS
    }
    yield "## What most sites need\n"
    yield from _table(("Variable", "Default", "Meaning"), [rows.pop(name) for name in MOST_NEEDED])
    yield "\n## The rest\n"
    yield from _table(("Variable", "Default", "Meaning"), rows.values())


def _key_row(key: Key) -> tuple[str, ...]:
    return (
        f"`{key.pattern}`",
        key.type,
        key.expires,
        "derived" if key.derived else "original",
        key.content,
    )


def keyspace_page() -> Iterator[str]:
    yield "# Keyspace\n"
    yield "Times are Unix times. In a key, `nodes` are posts of any kind. Lifetimes in capitals are [settings](settings.md)."
    yield "`fsck --repair` can make a derived key again from the originals."
    for owner, owned in groupby(declarations().values(), lambda declaration: declaration.owner):
        yield f"\n## {owner}\n"
        yield from _table(
            ("Key", "Type", "Lifetime", "Is", "Content"), (_key_row(d.key) for d in owned)
        )


def pages() -> dict[Path, str]:
    made = {"settings.md": settings_page(), "keyspace.md": keyspace_page()}
    return {
        Path(__file__).with_name(name): "\n".join([NOTICE, *lines, ""])
        for name, lines in made.items()
    }


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yolonews.settings")
    django.setup()
    for path, text in pages().items():
        path.write_text(text, "utf-8")
