from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar

from yolonews.core.manager import own_manager

if TYPE_CHECKING:
    from .manager import MuteManager

KINDS = ("user", "domain", "tag", "word")
# Scripts written without spaces have no word boundary to look for.
SPACED_LETTER = r"[^\W\u0e00-\u0e7f\u2e80-\ud7ff]"


@dataclass(frozen=True)
class Mute:
    objects: ClassVar[MuteManager] = own_manager()

    kind: str
    value: str

    @classmethod
    def from_member(cls, member: str) -> Mute:
        return cls(*member.split(":", 1))

    @property
    def member(self) -> str:
        return f"{self.kind}:{self.value}"


def _whole_word(word: str) -> str:
    before = f"(?<!{SPACED_LETTER})" if re.match(SPACED_LETTER, word[0]) else ""
    after = f"(?!{SPACED_LETTER})" if re.match(SPACED_LETTER, word[-1]) else ""
    return before + re.escape(word) + after


class MuteFilter:
    """All of one reader's mutes, ready to be asked about many items."""

    def __init__(self, mutes: Iterable[Mute]) -> None:
        values: dict[str, list[str]] = {kind: [] for kind in KINDS}
        for mute in mutes:
            values[mute.kind].append(mute.value)
        self.users = frozenset(values["user"])
        self.tags = frozenset(values["tag"])
        self.domain_endings = tuple(f".{domain}" for domain in values["domain"])
        self.phrases = values["word"]
        self.words = (
            re.compile("|".join(map(_whole_word, values["word"]))) if values["word"] else None
        )

    def hides_user(self, username: str | None) -> bool:
        return username is not None and username.lower() in self.users

    def hides_story(self, title: str, domain: str, tags: Iterable[str]) -> bool:
        if not self.tags.isdisjoint(tags) or f".{domain}".endswith(self.domain_endings):
            return True
        # The pattern is slow, and seldom needed.
        folded = title.casefold()
        return any(map(folded.__contains__, self.phrases)) and bool(
            self.words and self.words.search(folded)
        )


@lru_cache(maxsize=2048)
def mute_filter(members: tuple[str, ...]) -> MuteFilter:
    return MuteFilter(map(Mute.from_member, members))
