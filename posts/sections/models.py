from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import chain, count, islice
from typing import Any, ClassVar

from django.conf import settings
from django.utils.translation import gettext as _

from accounts import keys as account_keys
from accounts.models import Role, User
from accounts.mutes import keys as mute_keys
from accounts.validation import USERNAME
from accounts.writing import clean_writing
from yolonews.core import keys as core_keys
from yolonews.core import languages, store
from yolonews.core.caching import Cache, Topic, Versions
from yolonews.core.discovery import feature_modules
from yolonews.core.errors import Invalid, NotFound
from yolonews.core.http.paths import path_to
from yolonews.core.languages import catalogs
from yolonews.core.store import fsck
from yolonews.core.store.manager import Manager, Record, batches, once
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import (
    Unacceptable,
    Validation,
    checked_reason,
    clean_choice,
    clean_line,
)

from .. import keys as post_keys
from ..tags import keys as tag_keys
from ..tags.models import Tag
from . import keys


class Visibility(StrEnum):
    """Each is for fewer than the one before."""

    PUBLIC = "public"
    MEMBERS = "members"
    PRIVATE = "private"


WORDS = ("title", "description", "rules")
SWITCHES = ("listed", "on_front", "moderators_only", "archived")
MIRROR = (
    "mirror_of",
    "mirror_id",
    "mirror_name",
    "mirror_inbox",
    "mirror_featured",
    "mirror_state",
)
DEFAULTS = {"visibility": "public", "on_front": "1"}


@dataclass(frozen=True)
class Section:
    """The defaults are those of one whose record is missing, so that its posts stay closed."""

    objects: ClassVar[SectionManager]

    id: int
    name: str = "-"
    title: str = ""
    description: str = ""
    icon: str = ""
    visibility: Visibility = Visibility.PRIVATE
    listed: bool = False  # members who aren't on its list see that it exists, and can ask to join
    on_front: bool = False
    moderators_only: bool = False
    archived: bool = False
    from_tag: str = ""
    federated: bool = False  # as its admins chose; `federates` says whether it is
    remote_votes: bool = False
    mirror_of: str = ""
    mirror_id: str = ""
    mirror_name: str = ""
    mirror_inbox: str = ""
    mirror_featured: str = ""
    mirror_state: str = ""
    translated: dict[str, str] = field(default_factory=dict, compare=False)  # such as `title:fr`

    @classmethod
    def from_record(cls, record: Record) -> Section:
        plain: dict[str, Any] = {
            name: record.get(name) == "1" for name in (*SWITCHES, "remote_votes")
        }
        plain |= {
            n: record.get(n, "")
            for n in ("name", "title", "description", "icon", "from_tag", *MIRROR)
        }
        return cls(
            id=int(record["id"]),
            visibility=Visibility(record["visibility"]),
            federated=record.get("local") != "1",
            translated={name: text for name, text in record.items() if ":" in name and text},
            **plain,
        )

    def _in_my_language(self, name: str) -> str:
        return self.translated.get(f"{name}:{languages.current().language}") or getattr(self, name)

    @property
    def shown_title(self) -> str:
        return self._in_my_language("title")

    @property
    def shown_description(self) -> str:
        return self._in_my_language("description")

    @property
    def path(self) -> str:
        return path_to("section", self.name)

    @property
    def board(self) -> str:
        return f"section/{self.id}"

    @property
    def is_public(self) -> bool:
        return self.visibility is Visibility.PUBLIC

    @property
    def federates(self) -> bool:
        """If the site does."""
        return self.is_public and self.federated

    def admits(self, viewer: User | None) -> bool:
        """As in `lua/includes/record.lua`."""
        if self.is_public or viewer is None or viewer.application or viewer.is_remote:
            return self.is_public
        return (
            self.visibility is Visibility.MEMBERS
            or self.id in viewer.section_ids
            or viewer.is_admin
        )

    def is_known_to(self, viewer: User | None) -> bool:
        return self.admits(viewer) or (
            self.listed and viewer is not None and not viewer.application
        )

    def is_moderated_by(self, user: User | None) -> bool:
        return user is not None and user.may_moderate(self.id) and self.admits(user)

    def takes_posts_from(self, user: User) -> bool:
        is_allowed = self.is_moderated_by(user) if self.moderators_only else self.admits(user)
        return is_allowed and not self.archived


def is_wider(one: Section | None, other: Section | None) -> bool:
    """Whether some who can't read a post in `other` could read it in `one`. None is no section."""
    first, second = (list(Visibility).index(s.visibility) if s else 0 for s in (one, other))
    return first < second or (first == second == 2 and one != other)


class Directory:
    """All sections. Each process keeps them until one changes, so asking who may enter takes no trip."""

    def __init__(self, version: str = "", records: list[Record] | None = None) -> None:
        sections = sorted(map(Section.from_record, records or ()), key=lambda s: s.title.casefold())
        self.version, self.sections = version, sections
        self.has_public = any(section.is_public for section in sections)
        self.by_name = {section.name: section for section in sections}
        self._by_id = {section.id: section for section in sections}

    def get(self, section_id: int | str | None) -> Section | None:
        if not section_id:
            return None
        return self._by_id.get(int(section_id)) or Section(int(section_id))

    def known_to(self, viewer: User | None) -> list[Section]:
        return [section for section in self.sections if section.is_known_to(viewer)]


NO_SECTIONS = Directory()
VERSION_QUESTION = ("GET", core_keys.sections_version())

SAVE = Script("posts/sections/save", changes=[Topic.SECTIONS, Topic.POSTS, Topic.SITE])
SETTLE = Script("posts/sections/settle", changes=[Topic.POSTS])
TAKE_FOLLOWERS = Script("posts/sections/take_followers")
fsck.register("posts/sections/fsck")
MAX_TITLE_LENGTH = 60
MAX_DESCRIPTION_LENGTH = 300
MAX_ICON_LENGTH = 8  # one emoji can be that many characters
STEPS_IN_A_REQUEST = 25

_directories: Cache[Directory] = Cache(megabytes=1)


def clean_name(text: str) -> str:
    name, longest = text.strip().lower(), settings.MAX_USERNAME_LENGTH
    if not (2 <= len(name) <= longest and USERNAME.fullmatch(name)):
        raise Unacceptable(
            _("A section's name has 2 to %(most)s ASCII letters, digits, _ and -.")
            % {"most": longest}
        )
    return name


def _checked_words(
    check: Validation, words: Mapping[str, Any], suffix: str = ""
) -> tuple[dict[str, str], dict[str, Any]]:
    """The short ones, which every process keeps, and the rules."""
    lines = {
        "title": (_("title"), MAX_TITLE_LENGTH, not suffix),
        "description": (_("description"), MAX_DESCRIPTION_LENGTH, False),
    }
    fields = {
        name + suffix: check(name, clean_line, words[name], *limits)
        for name, limits in lines.items()
        if name in words
    }
    if "rules" not in words:
        return fields, {}
    limit = settings.MAX_COMMENT_LENGTH
    rules = check("rules", clean_writing, words["rules"], _("text of the rules"), limit, False)
    return fields, {f"rules{suffix}": rules and rules.as_argument()}


def _checked(changes: Mapping[str, Any], section: Section) -> dict[str, Any]:
    with Validation() as check:
        fields, rules = _checked_words(check, changes)
        for code, words in changes.get("translations", {}).items():
            check("translations", clean_choice, code, _("language"), catalogs.available())
            their_fields, their_rules = _checked_words(check, words, f":{code}")
            fields, rules = fields | their_fields, rules | their_rules
        cleaners: dict[str, Any] = {
            "name": (clean_name,),
            "icon": (clean_line, _("icon"), MAX_ICON_LENGTH, False),
            "visibility": (clean_choice, _("choice"), Visibility),
        }
        for name in cleaners.keys() & changes.keys():
            fields[name] = check(name, cleaners[name][0], changes[name], *cleaners[name][1:])
    fields |= {
        name: "1" if changes[name] else ""
        for name in (*SWITCHES, "remote_votes")
        if name in changes
    }
    if "federated" in changes:
        fields["local"] = "" if changes["federated"] else "1"
    if changes.get("mirror_of", section.mirror_of).strip() != section.mirror_of:
        # `posts` can't import `federation`, which looks the community up.
        [mirrors] = feature_modules("section_settings")
        fields = mirrors.mirror_fields(changes["mirror_of"].strip(), section, fields) | fields
    return {"fields": fields, "rules": rules, "reason": checked_reason(changes.get("reason", ""))}


class SectionManager(Manager[Section]):
    noun = "section"

    def at_version(self, version: str | None) -> Directory:
        """From the reply to `VERSION_QUESTION`."""
        if not version:
            return NO_SECTIONS
        if (cached := _directories.get("all", version)) is not None:
            return cached
        ids = range(1, int(self.redis.get(keys.last_section_id()) or 0) + 1)
        directory = Directory(version, self.read_hashes(keys.section.for_each(ids)))
        return _directories.put("all", directory, 0, version)

    def directory(self, versions: Versions | None = None) -> Directory:
        """A request passes its `visit.versions`, which saves a trip."""
        if versions:
            return self.at_version(versions.lasting(Topic.SECTIONS))
        return self.at_version(*store.pipelined(VERSION_QUESTION))

    def of_record(self, post: Mapping[str, str | None]) -> Section | None:
        return self.directory().get(post["section"]) if post.get("section") else None

    def get(self, section_id: int, viewer: User | None) -> Section:
        section = self.directory().get(section_id)
        return self.found(
            section if section and section.name != "-" and section.admits(viewer) else None
        )

    def known_as(self, name: str, viewer: User | None, versions: Versions | None = None) -> Section:
        """By its name or a former one. The viewer may know of it, but not be let in."""
        directory, name = self.directory(versions), name.strip().lower()
        section = directory.by_name.get(name) or directory.get(
            self.redis.hget(account_keys.section_names(), name)
        )
        return self.found(section if section and section.is_known_to(viewer) else None)

    def named(self, name: str, viewer: User | None, versions: Versions | None = None) -> Section:
        """One that the viewer may enter."""
        section = self.known_as(name, viewer, versions)
        return self.found(section if section.admits(viewer) else None)

    def chosen(self, name: str, member: User) -> Section | None:
        """From a form's field, which may be empty."""
        try:
            return self.named(name, member) if name.strip() else None
        except NotFound as error:
            raise Invalid.of(section=error.detail) from None

    def rules(self, section: Section) -> dict[str, str]:
        return dict(self.redis.hgetall(keys.section_rules(section.id)))

    def shown_rules(self, section: Section) -> str:
        rules = self.rules(section)
        return rules.get(f"rules:{languages.current().language}") or rules.get("rules", "")

    def translations(self, section: Section) -> dict[str, dict[str, str]]:
        """By language, and then by field."""
        found: dict[str, dict[str, str]] = {}
        for name, text in sorted((section.translated | self.rules(section)).items()):
            part, _colon, language = name.partition(":")
            if language and text:
                found.setdefault(language, {})[part] = text
        return found

    def size(self, section: Section) -> tuple[int, int]:
        """How many posts and comments it shows. It reads each post, so it is not for a busy page."""
        entries = self.redis.zscan_iter(keys.section_latest(section.id), count=1000)
        counts = [
            int(comments or 0)
            for batch in batches(entries, 1000)
            for comments in store.pipelined(
                *(("HGET", post_keys.post(id_), "commentCount") for id_, _time in batch)
            )
        ]
        return len(counts), sum(counts)

    def create(
        self,
        admin: User,
        name: str,
        title: str,
        from_tag: str = "",
        idempotency_key: str = "",
        **more: Any,
    ) -> Section:
        """With `from_tag`, that tag's posts move into it, unless they have a section."""
        admin.require(Role.ADMIN)
        content = _checked(
            {"name": name, "title": title, **more},
            Section(0, visibility=Visibility.PUBLIC, federated=True),
        )
        if from_tag.strip():
            content["fields"]["from_tag"] = Tag.objects.get(from_tag).tag
        retry = once(idempotency_key, admin.id, "section")
        section_id = SAVE(actor=admin.id, **content, limit=settings.MAX_SECTIONS, once=retry)
        self.settle(STEPS_IN_A_REQUEST)
        return self.get(int(section_id), admin)

    def update(self, admin: User, section: Section, **changes: Any) -> Section:
        admin.require(Role.ADMIN)
        if changes.keys() - {"reason"}:
            SAVE(actor=admin.id, id=section.id, **_checked(changes, section))
            self.settle(STEPS_IN_A_REQUEST)
        return self.get(section.id, admin)

    def settle(self, steps: int | None = None) -> None:
        """Brings the lists in line with changes to sections. A worker takes the steps that a request leaves."""
        if self.redis.exists(keys.unsettled()):  # a write would outdate cached pages
            all(SETTLE() for _step in islice(count(), steps))

    def take_followers(self, section_id: int, tag: str) -> None:
        sets = chain(self.scan(tag_keys.followed_tags), self.scan(mute_keys.mutes))
        for users in batches((re.sub(r"\D", "", name) for name in sets), 200):
            TAKE_FOLLOWERS(id=section_id, tag=tag, users=users)


Section.objects = SectionManager()
