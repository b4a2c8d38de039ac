from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, Protocol

from django.utils.translation import gettext as _

from yolonews.core.errors import Invalid
from yolonews.core.store import ahead
from yolonews.core.store.manager import REPLACE_ENTRY, Manager
from yolonews.core.store.scripts import Script
from yolonews.core.text.links import clean_domains, with_parents
from yolonews.core.text.validation import (
    Unacceptable,
    clean_choice,
    clean_line,
    lower_case,
    validated,
)
from yolonews.core.text.words import WordList, Words
from yolonews.core.wording import label

from ..models import User
from . import keys

KINDS = ("user", "domain", "tag", "word", "bots")
ALL_BOTS = "*"  # stands among the muted users' names
LINK_TARGET = re.compile(r"\]\([^)\s]{0,2000}\)")


@dataclass(frozen=True)
class Mute:
    objects: ClassVar[MuteManager]

    kind: str
    value: str

    @classmethod
    def from_member(cls, member: str) -> Mute:
        return cls(*member.split(":", 1))

    @property
    def member(self) -> str:
        return f"{self.kind}:{self.value}"


class Story(Protocol):
    @property
    def mute_marks(self) -> frozenset[str]: ...

    @property
    def words(self) -> Words: ...


def marks_of(author: str, domain: str, tags: Iterable[str]) -> frozenset[str]:
    """The mutes, other than of words, that would hide a story."""
    domains = (f"domain:{name}" for name in with_parents(domain))
    return frozenset((f"user:{author.lower()}", *domains, *(f"tag:{tag}" for tag in tags)))


def words_shown(markdown: str) -> Words:
    """Near enough, without the cost of formatting it: a link's address is all that a reader doesn't see."""
    return Words(LINK_TARGET.sub("]", markdown))


class MuteFilter:
    """All of one reader's mutes, ready to be asked about many items."""

    def __init__(self, mutes: list[Mute]) -> None:
        self.users = frozenset(
            m.value if m.kind == "user" else ALL_BOTS for m in mutes if m.kind in ("user", "bots")
        )
        self._members = frozenset(mute.member for mute in mutes)
        self._words = WordList(mute.value for mute in mutes if mute.kind == "word")

    def hides_user(self, username: str | None) -> bool:
        return username is not None and username.lower() in self.users

    def hides_words_of(self, text: str) -> bool:
        return bool(self._words and self._words.found_in(words_shown(text)))

    def hidden_among(self, stories: Sequence[Story | None]) -> list[int]:
        """The positions of the stories that are muted."""
        if not self._members:
            return []
        passes = self._members.isdisjoint
        hidden = [n for n, story in enumerate(stories) if story and not passes(story.mute_marks)]
        if self._words:
            lacks_all = self._words.pieces.isdisjoint
            hidden += [
                n
                for n, story in enumerate(stories)
                if story
                and not lacks_all(story.words.distinct)
                and self._words.found_in(story.words)
            ]
        return hidden


@lru_cache(maxsize=2048)
def mute_filter(members: tuple[str, ...]) -> MuteFilter:
    return MuteFilter(list(map(Mute.from_member, members)))


ADD = Script("accounts/mutes/add")
HIDE = Script("accounts/mutes/hide")
MAX_VALUE_LENGTH = 100
MAX_TYPED_LENGTH = 2000
# A comma within quotes or a number, as in 1,000, is not a separator.
LIST_ENTRY = re.compile(r'(?:["“„«][^"“”«»]*["“”»]|(?<=\d),(?=\d)|[^,，、])+')
QUOTES = '"“”„«» '


def _clean_value(kind: str, text: str) -> str:
    value = clean_line(text, label(kind), MAX_VALUE_LENGTH)
    if value.startswith("*") or value.endswith("*"):
        raise Unacceptable(_("A mute takes whole words, without *. Put commas between several."))
    if kind == "word":
        return value.casefold()
    value = lower_case(value).lstrip("@#")
    if kind == "user" and not User.objects.find(value):
        raise Unacceptable(_("Nobody here is called %(name)s.") % {"name": value})
    if value.split() != [value]:
        raise Unacceptable(_("A tag is one word. Put commas between several."))
    return value


def clean_values(kind: str, text: str) -> list[str]:
    """Commas set several apart."""
    text = clean_line(text, label(kind), MAX_TYPED_LENGTH)
    if kind == "domain":
        return clean_domains(text)
    parts = (part.strip(QUOTES) for part in LIST_ENTRY.findall(text))
    return [_clean_value(kind, part) for part in [*filter(None, parts)] or [""]]


def _checked(kind: str, text: str) -> list[Mute]:
    validated("kind", clean_choice, kind, _("kind"), KINDS)
    if kind == "bots":
        return [Mute(kind, "all")]
    return [
        Mute(kind, value) for value in dict.fromkeys(validated("value", clean_values, kind, text))
    ]


def _about_mute(reader_id: int, member: str) -> list[tuple[str, ...]]:
    return [("SISMEMBER", keys.mutes(reader_id), member)]


class MuteManager(Manager[Mute]):
    def __init__(self) -> None:
        # `accounts` can't import `posts`, so `posts.tags` sets this to turn synonyms into their tags.
        self.main_tags: Callable[[Sequence[str]], list[str]] = list

    def _meant(self, kind: str, value: str) -> list[Mute]:
        mutes = _checked(kind, value)
        if kind != "tag":
            return mutes
        return [Mute(kind, tag) for tag in self.main_tags([mute.value for mute in mutes])]

    def _all(self, user: User) -> list[Mute]:
        return list(map(Mute.from_member, sorted(self.redis.smembers(keys.mutes(user.id)))))

    def of(self, user: User) -> list[Mute]:
        return [mute for mute in self._all(user) if mute.kind in KINDS]

    def hidden_posts(self, user: User) -> list[int]:
        """Their ids, newest first."""
        return sorted((int(m.value) for m in self._all(user) if m.kind == "post"), reverse=True)

    def set_hidden(self, user: User, post_id: int, hidden: bool) -> None:
        if hidden:
            HIDE(actor=user.id, post=post_id)
        else:
            self.redis.srem(keys.mutes(user.id), f"post:{post_id}")

    def has(self, user: User, kind: str, value: str) -> bool:
        return bool(*ahead.ask(user.id, (_about_mute, Mute(kind, value.lower()).member))[0])

    def add_all(self, user: User, kind: str, value: str) -> list[Mute]:
        mutes = self._meant(kind, value)
        ADD(actor=user.id, mutes=[mute.member for mute in mutes])
        return mutes

    def add(self, user: User, kind: str, value: str) -> Mute:
        """Gives the first, where the value lists several."""
        return self.add_all(user, kind, value)[0]

    def remove(self, user: User, kind: str, value: str) -> None:
        if not self.redis.srem(keys.mutes(user.id), Mute(kind, value).member):
            self.redis.srem(
                keys.mutes(user.id), *(mute.member for mute in self._meant(kind, value))
            )

    def reread_all(self) -> None:
        """Lists such as `bitcoin, nft` used to be stored as one mute, which hid nothing."""
        for key in self.redis.scan_iter(keys.mutes("*"), count=2000, _type="set"):
            for mute in map(Mute.from_member, self.redis.smembers(key)):
                with suppress(Invalid):
                    if (meant := _checked(mute.kind, mute.value)) != [mute]:
                        REPLACE_ENTRY(key=key, old=mute.member, new=[m.member for m in meant])


Mute.objects = MuteManager()
