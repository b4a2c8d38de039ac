"""Key declarations. Each feature's `keys.py` is the only place that spells its keys."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal, NamedTuple

from ..discovery import feature_modules

PLACEHOLDER = re.compile(r"<([^>]+)>")
NUMERIC_PLACEHOLDERS = {"id", "user", "node", "post", "news", "link", "paragraph"}


@dataclass(frozen=True)
class Key:
    """Called with its placeholders' values, gives the key: in Python and in Lua alike.

    `expires` names the setting that holds the lifetime, or describes it.
    """

    pattern: str
    type: Literal["string", "hash", "set", "sorted set", "list", "stream"]
    content: str
    expires: str = ""
    derived: bool = False

    def __call__(self, *parts: object) -> str:
        return self._template % parts

    def for_each(self, ids: Iterable[int], *other_ids: int) -> list[str]:
        """The keys for many values of the first placeholder."""
        template = self("%s", *other_ids)
        return [template % first for first in ids]

    @cached_property
    def _template(self) -> str:
        return PLACEHOLDER.sub("%s", self.pattern)

    @cached_property
    def regex(self) -> re.Pattern[str]:
        def group(placeholder: re.Match[str]) -> str:
            return r"(\d+)" if placeholder[1] in NUMERIC_PLACEHOLDERS else "(.+)"

        return re.compile(PLACEHOLDER.sub(group, self.pattern.replace(".", r"\.")), re.DOTALL)


class Declaration(NamedTuple):
    name: str
    owner: str
    key: Key


@cache
def declarations() -> dict[str, Declaration]:
    found: dict[str, Declaration] = {}
    for module in feature_modules("keys"):
        for name, key in vars(module).items():
            if isinstance(key, Key) and not (name in found and found[name].key is key):
                assert name not in found, f"Two keys are named {name}"
                found[name] = Declaration(name, module.__name__.removesuffix(".keys"), key)
    return found


@cache
def _most_specific_first() -> list[tuple[str, Declaration]]:
    ordered = sorted(
        declarations().values(), key=lambda d: -len(PLACEHOLDER.sub("", d.key.pattern))
    )
    return [(d.key.pattern.partition("<")[0], d) for d in ordered]


def identify(stored_key: str) -> tuple[Declaration, tuple[str, ...]] | None:
    """The declaration that a stored key belongs to, and its placeholders' values."""
    for prefix, declaration in _most_specific_first():
        if stored_key.startswith(prefix) and (match := declaration.key.regex.fullmatch(stored_key)):
            return declaration, match.groups()
    return None
