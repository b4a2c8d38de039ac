from __future__ import annotations

import difflib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple

import orjson
from django.utils.translation import gettext as _

from accounts.models import User, id_of
from accounts.mutes import keys as mute_keys
from accounts.mutes.models import Mute
from yolonews.core.caching import Topic
from yolonews.core.errors import Invalid
from yolonews.core.site import Site
from yolonews.core.store import ahead
from yolonews.core.store.manager import Manager, as_record, batches
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import (
    Unacceptable,
    Validation,
    checked_reason,
    clean_line,
    lower_case,
    validated,
)

from .. import keys as post_keys
from ..lists import keys as list_keys
from ..validation import clean_tags
from . import keys

MAX_WEIGHT = 5
MAX_FOLLOWED = 50
MAX_SYNONYMS = 100
MAX_AT_ONCE = 10
BATCH_SIZE = 25
FLAGS = ("staff_only", "not_for_newcomers", "retired")


@dataclass(frozen=True)
class Tag:
    objects: ClassVar[TagManager]

    tag: str
    description: str = ""
    category: str = ""
    synonyms: Sequence[str] = ()
    rank_weight: int = 0
    staff_only: bool = False
    not_for_newcomers: bool = False
    retired: bool = False
    # Kept from an import, for Lobsters' clients.
    is_media: bool = False
    hotness_mod: float | None = None

    def why_not_for(self, user: User) -> str:
        if self.retired:
            return _("The tag “%(tag)s” is no longer in use.") % {"tag": self.tag}
        if self.staff_only and not user.is_staff:
            return _("Only staff can use the tag “%(tag)s”.") % {"tag": self.tag}
        if self.not_for_newcomers and user.is_new:
            return _("New members can't use the tag “%(tag)s” yet.") % {"tag": self.tag}
        return ""


class Heading(NamedTuple):
    """What the page of a tag, or of several, has above its posts."""

    name: str  # without synonyms
    description: str
    pin_ids: list[int]
    followed: bool


DESCRIBE = Script("posts/tags/describe", changes=[Topic.POSTS])
MERGE = Script("posts/tags/merge", changes=[Topic.POSTS])
MOVE = Script("posts/tags/move", changes=[Topic.POSTS])
FOLLOW = Script("posts/tags/follow")


def tags_in_address(part: str) -> list[str]:
    return [name for name in lower_case(part).split(",") if name][:MAX_AT_ONCE] or [part]


def _clean_tag(typed: str) -> str:
    if len(tags := clean_tags(typed)) != 1:
        raise Unacceptable(_("Give one tag."))
    return tags[0]


def _clean_synonyms(typed: str | Iterable[str], tag: str) -> list[str]:
    words = typed.replace(",", " ").split() if isinstance(typed, str) else list(typed)
    if len(words) > MAX_SYNONYMS:
        raise Unacceptable(_("That is more than %(limit)s lines.") % {"limit": MAX_SYNONYMS})
    return sorted(set(map(_clean_tag, words)) - {tag})


def _clean_weight(typed: int | str) -> int:
    if str(typed or 0) not in map(str, range(-MAX_WEIGHT, MAX_WEIGHT + 1)):
        raise Unacceptable(
            _("Give a whole number from -%(limit)s to %(limit)s.") % {"limit": MAX_WEIGHT}
        )
    return int(typed or 0)


def _about_heading(reader_id: int | None, names: Sequence[str]) -> list[tuple[str, ...]]:
    name = ",".join(names)
    return [
        ("HMGET", keys.tag_synonyms(), *names),
        ("HGET", keys.tag_details(), name),
        ("HGETALL", list_keys.pins()),
        ("SISMEMBER", keys.followed_tags(reader_id or 0), name),
    ]


class TagManager(Manager[Tag]):
    def listed(self) -> dict[str, Tag]:
        """Those that staff have described, by category and name."""
        pipeline = self.pipeline().hgetall(keys.tag_details()).hgetall(keys.tag_weights())
        details, weights, synonyms = pipeline.hgetall(keys.tag_synonyms()).execute()
        by_tag: dict[str, list[str]] = {}
        for synonym, main in sorted(synonyms.items()):
            by_tag.setdefault(main, []).append(synonym)
        tags = (
            Tag(
                name,
                synonyms=by_tag.get(name, []),
                rank_weight=int(weights.get(name, 0)),
                **orjson.loads(stored),
            )
            for name, stored in details.items()
        )
        return {tag.tag: tag for tag in sorted(tags, key=lambda tag: (tag.category, tag.tag))}

    def main_names(self, names: Sequence[str]) -> list[str]:
        mains = self.redis.hmget(keys.tag_synonyms(), names) if names else []
        return list(dict.fromkeys(main or name for name, main in zip(names, mains, strict=True)))

    def all_names(self, name: str) -> list[str]:
        """A merge renames the tag in public posts, so others may still have a synonym."""
        synonyms = self.redis.hgetall(keys.tag_synonyms())
        main = synonyms.get(name, name)
        return [main, *(synonym for synonym, tag in synonyms.items() if tag == main)]

    def heading(self, part: str, viewer: User | None = None) -> Heading:
        names = tags_in_address(part)
        name = ",".join(names)
        [(mains, details, pins, followed)] = ahead.ask(id_of(viewer), (_about_heading, names))
        return Heading(
            ",".join(dict.fromkeys(main or each for each, main in zip(names, mains, strict=True))),
            orjson.loads(details or "{}").get("description", ""),
            sorted(
                (int(id_) for id_, place in as_record(pins).items() if place == name), reverse=True
            ),
            bool(followed),
        )

    def get(self, name: str) -> Tag:
        (main,) = self.main_names([validated("tag", _clean_tag, name)])
        return self.listed().get(main, Tag(main))

    def allowed(self, names: Sequence[str], author: User, earlier: Sequence[str] = ()) -> list[str]:
        """Gives them without synonyms, or refuses. A post may keep the tags that it had."""
        names = self.main_names(names)
        if not (added := [name for name in names if name not in earlier]):
            return names
        takes_any = Site.read().tag_policy == "open"
        for name, stored in zip(added, self.redis.hmget(keys.tag_details(), added), strict=True):
            if not (stored or takes_any):
                raise Invalid.of(tags=self._not_listed(name, author))
            if problem := Tag(name, **orjson.loads(stored or "{}")).why_not_for(author):
                raise Invalid.of(tags=problem)
        return names

    def open_to(self, author: User) -> list[Tag]:
        return [tag for tag in self.listed().values() if not tag.why_not_for(author)]

    def _not_listed(self, name: str, author: User) -> str:
        known = {word: tag.tag for tag in self.open_to(author) for word in (tag.tag, *tag.synonyms)}
        if near := difflib.get_close_matches(name, known, n=1):
            return _("There is no tag “%(tag)s”. Did you mean “%(other)s”?") % {
                "tag": name,
                "other": known[near[0]],
            }
        return _("There is no tag “%(tag)s”. Choose among the site's tags.") % {"tag": name}

    def describe(self, moderator: User, name: str, reason: str = "", **changes: Any) -> Tag:
        """What isn't given stays as it is."""
        moderator.require_moderator()
        name = validated("tag", _clean_tag, name)
        tag = replace(self.listed().get(name, Tag(name)), **changes)
        with Validation() as check:
            details = {
                "description": check(
                    "description", clean_line, tag.description, _("description"), 200, False
                ),
                "category": check("category", clean_line, tag.category, _("category"), 40, False),
                **{flag: bool(getattr(tag, flag)) for flag in FLAGS},
                **({"is_media": True} if tag.is_media else {}),
            }
            synonyms = check("synonyms", _clean_synonyms, tag.synonyms, name)
            weight = check("rank_weight", _clean_weight, tag.rank_weight)
        DESCRIBE(
            actor=moderator.id,
            tag=name,
            details=orjson.dumps(details).decode(),
            weight=weight,
            synonyms=synonyms,
            reason=checked_reason(reason),
        )
        return self.get(name)

    def merged_by(self, names: Sequence[str], into: str) -> dict[str, int]:
        """Those in use, with their numbers of posts, that would be merged. Renaming one tag can be undone."""
        *names, into = (lower_case(name.strip()).removeprefix("#") for name in (*names, into))
        *counts, own = self.redis.zmscore(
            post_keys.tag_counts(), [*names, *self.main_names([into])]
        )
        used = {name: int(n) for name, n in zip(names, counts, strict=True) if n and name != into}
        return used if own or len(used) > 1 else {}

    def merge(self, moderator: User, name: str, into: str, reason: str = "") -> Tag:
        moderator.require_moderator()
        name, into = validated("tag", _clean_tag, name), validated("into", _clean_tag, into)
        if name == into:
            raise Invalid.of(into=_("Give another tag."))
        MERGE(actor=moderator.id, tag=name, into=into, reason=checked_reason(reason))
        return self.get(into)

    def move(self, synonym: str) -> None:
        """Each batch leaves less to move, so one that is cut off just starts again."""
        while MOVE(tag=synonym, count=BATCH_SIZE):
            pass
        for key, prefix in ((mute_keys.mutes, "tag:"), (keys.followed_tags, "")):
            for sets in batches(self.scan(key), 200):
                MOVE(tag=synonym, sets=sets, prefix=prefix)

    def followed_by(self, member: User) -> list[str]:
        return sorted(self.redis.smembers(keys.followed_tags(member.id)))

    def set_followed(self, member: User, name: str, followed: bool) -> None:
        FOLLOW(
            actor=member.id,
            tag=validated("tag", _clean_tag, name),
            followed=followed,
            limit=MAX_FOLLOWED,
        )


Tag.objects = TagManager()
Mute.objects.main_tags = Tag.objects.main_names
