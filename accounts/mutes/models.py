from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar, Protocol

from yolonews.core.links import with_parents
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


class Story(Protocol):
    @property
    def mute_marks(self) -> frozenset[str]: ...

    @property
    def folded_title(self) -> str: ...


def marks_of(author: str, domain: str, tags: Iterable[str]) -> frozenset[str]:
    """The mutes, other than of words, that would hide a story."""
    domains = (f"domain:{name}" for name in with_parents(domain))
    return frozenset((f"user:{author.lower()}", *domains, *(f"tag:{tag}" for tag in tags)))


class MuteFilter:
    """All of one reader's mutes, ready to be asked about many items."""

    def __init__(self, mutes: list[Mute]) -> None:
        self.users = frozenset(mute.value for mute in mutes if mute.kind == "user")
        self._members = frozenset(mute.member for mute in mutes)
        self._words = {m.value: re.compile(_whole_word(m.value)) for m in mutes if m.kind == "word"}

    def hides_user(self, username: str | None) -> bool:
        return username is not None and username.lower() in self.users

    def hides(self, story: Story) -> bool:
        return bool(self.hidden_among([story]))

    def hides_words_of(self, text: str) -> bool:
        folded = text.casefold() if self._words else ""
        return any(word in folded and whole.search(folded) for word, whole in self._words.items())

    def hidden_among(self, stories: Sequence[Story | None]) -> list[int]:
        """Their positions."""
        passes = self._members.isdisjoint
        hidden = [n for n, story in enumerate(stories) if story and not passes(story.mute_marks)]
        for word, whole_word in self._words.items():
            hidden += [
                n
                for n, story in enumerate(stories)
                # The pattern is slow, and seldom needed.
                if story and word in story.folded_title and whole_word.search(story.folded_title)
            ]
        return hidden


@lru_cache(maxsize=2048)
def mute_filter(members: tuple[str, ...]) -> MuteFilter:
    return MuteFilter(list(map(Mute.from_member, members)))
