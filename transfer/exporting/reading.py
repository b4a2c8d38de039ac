"""Reads the whole site as records, a batch at a time."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import orjson
from django.utils.crypto import salted_hmac

from accounts import keys as account_keys
from accounts.follows import keys as follow_keys
from accounts.mutes import keys as mute_keys
from moderation.log.models import in_sight
from notifications.conversations import keys as conversation_keys
from posts import keys as post_keys
from posts import visibility
from posts.comments import keys as comment_keys
from posts.comments import sealed
from posts.links import keys as link_keys
from posts.lists import keys as list_keys
from posts.polls import keys as poll_keys
from posts.sections import keys as section_keys
from posts.sections.models import SWITCHES, Section
from posts.sections.people import People
from posts.tags import keys as tag_keys
from posts.tags.models import Tag
from posts.uploads import keys as upload_keys
from posts.visibility import EVERYONE
from posts.votes import keys as vote_keys
from yolonews.core import audit, clock, store
from yolonews.core import keys as core_keys
from yolonews.core.errors import Refusal
from yolonews.core.http.paths import path_to
from yolonews.core.site import Site
from yolonews.core.store import keyspace, schema
from yolonews.core.store.keyspace import Key
from yolonews.core.store.manager import Manager, batches
from yolonews.core.store.manager import Record as Hash

from .. import records, stored_keys
from ..importing import keys as import_keys
from ..importing.steps import MAX_STORED_ENTRIES
from ..records import Record
from ..scratch import scratch_database
from . import converting

SOURCE_PREFIX = "export-"
BATCH_SIZE = 200
UPLOAD_NAME = re.compile(r"[0-9a-f]{32}\.(?:webp|file)")
PUBLIC_KEYS = frozenset(
    "site_settings site_texts about_page logo logo_image site_stylesheet banners banner last_banner_id "  # noqa: SIM905
    "languages language_name page_texts last_link_id pins pin_ends".split()
)
PUBLIC_KEYS_OF_AN_ARTICLE = ("document",)
PUBLIC_KEYS_OF_A_LINK = ("link_url", "link_hits", "link_article")


def _source_name() -> str:
    return SOURCE_PREFIX + salted_hmac("export", "", algorithm="sha256").hexdigest()[:12]


def is_own_export(header: records.Community) -> bool:
    """A site that has the old one's secret key, and is empty or was filled from an export, is its successor."""
    redis = store.client()
    is_successor = redis.exists(import_keys.imported_items(header.source))
    is_empty = not redis.exists(account_keys.last_user_id())
    return header.source.startswith(_source_name()) and not (is_successor or is_empty)


class Reader(Manager[Record]):
    """What is made after it starts is left out, so that no record names one that is missing."""

    def __init__(self, public: bool) -> None:
        self.public = public
        # The members last, since whoever wrote an item has joined before.
        counters = (
            post_keys.last_item_id,
            conversation_keys.last_private_id,
            account_keys.last_user_id,
        )
        self.last_item, self.last_message, self.last_user = (
            int(self.redis.get(key()) or 0) for key in counters
        )
        self.directory, self.site = Section.objects.directory(), Site.read()
        if public and self.site.is_for_members:
            raise Refusal("This site is for members only, so nothing of it is public.")
        self.scratch = scratch_database()
        self.scratch.executescript("""
            CREATE TABLE votes (item, member, entry, PRIMARY KEY (item, member)) WITHOUT ROWID;
            CREATE TABLE shown (what PRIMARY KEY) WITHOUT ROWID;
        """)

    def _show(self, *things: str) -> None:
        """Notes what a public export may have."""
        if self.public:
            self.scratch.executemany("INSERT OR IGNORE INTO shown VALUES (?)", zip(things))

    def _is_shown(self, thing: str) -> bool:
        return not self.public or bool(
            self.scratch.execute("SELECT 1 FROM shown WHERE what = ?", [thing]).fetchone()
        )

    def _hashes(self, key: Key, last_id: int) -> Iterator[Hash]:
        for ids in batches(range(1, last_id + 1), BATCH_SIZE):
            yield from self.read_hashes(key.for_each(ids))

    def everything(self) -> Iterator[Record]:
        last_ids = {
            "members": self.last_user,
            "items": self.last_item,
            "messages": 0 if self.public else self.last_message,
            "sections": max((s.id for s in self.directory.sections if self._has(s.id)), default=0),
        }
        # Under the full export's name, what a public one lacks would count as changed.
        name = _source_name() + "-public" * self.public
        header = records.Community(records.FORMAT, name, not self.public, last_ids)  # type: ignore[arg-type]
        header.stored_format = schema.current_version()
        header.sign_up = self.site.sign_up  # type: ignore[assignment]
        header.members_only = self.site.is_for_members
        yield header
        yield from self._members()
        for tag in Tag.objects.listed().values():
            yield records.Tag(
                tag.tag, **{name: getattr(tag, name) for name in records.Tag.__struct_fields__[1:]}
            )
        yield from self._sections()
        yield from self._posts()
        yield from self._comments()
        for user_id in range(1, self.last_user + 1):
            yield from self._of_member(user_id) if self._is_shown(f"member {user_id}") else ()
        yield from self._log(core_keys.audit_log())
        if not self.public:
            yield from map(
                converting.conversation,
                self._hashes(conversation_keys.conversation, self.last_message),
            )
            yield from map(
                converting.message,
                self._hashes(conversation_keys.private_message, self.last_message),
            )
            for domain, reason in self.redis.hscan_iter(core_keys.banned_domains()):
                yield records.BannedDomain(domain, reason)
        yield from self._stored()

    def _members(self) -> Iterator[Record]:
        for stored in self._hashes(account_keys.user, self.last_user):
            if not self.public:
                # A comment's votes are only in the voters' ledgers.
                ledger = self.redis.hscan_iter(vote_keys.ledger(stored["id"]), count=1000)
                rows = ((int(item), int(stored["id"]), entry) for item, entry in ledger)
                self.scratch.executemany("INSERT OR REPLACE INTO votes VALUES (?, ?, ?)", rows)
                yield converting.member(stored)
            elif "application" not in stored:
                self._show(
                    f"member {stored['id']}",
                    *UPLOAD_NAME.findall(f"{stored.get('avatar')} {stored.get('about')}"),
                )
                yield converting.member(converting.only(stored, converting.PUBLIC_OF_A_MEMBER))

    def _has(self, section_id: int | str | None) -> bool:
        return not self.public or visibility.admits(self.directory.get(section_id), None)

    def _sections(self) -> Iterator[Record]:
        names = self.redis.hgetall(account_keys.section_names())
        for each in (section for section in self.directory.sections if self._has(section.id)):
            rules = Section.objects.rules(each)
            listed = (
                []
                if self.public
                else self.redis.zrange(section_keys.section_members(each.id), 0, -1)
            )
            yield records.Section(
                each.id,
                each.name,
                each.title,
                each.description,
                each.icon,
                rules.pop("rules", ""),
                each.visibility.value,
                **{name: getattr(each, name) for name in SWITCHES},
                members=[*map(int, listed)],
                moderators=[user.id for user in People.objects.moderators(each)],
                former_names=[
                    n for n, id_ in sorted(names.items()) if int(id_) == each.id and n != each.name
                ],
                extra=each.translated | rules | converting.settings_of(each, self.public),
            )

    def _votes(self, item_id: str, times: dict[str, float] | None = None) -> list[records.Vote]:
        votes = []
        for member, entry in self.scratch.execute(
            "SELECT member, entry FROM votes WHERE item = ?", [int(item_id)]
        ):
            value, karma, day, mark = [*entry.split(), "", ""][:4]
            time = (times or {}).get(str(member)) or int(day or 0) * clock.DAY or None
            votes.append(records.Vote(member, int(value), time, int(karma), mark))  # type: ignore[arg-type]
        return votes

    def _as_public(self, stored: Hash) -> Hash:
        if visibility.is_shown(stored):
            self._show(*UPLOAD_NAME.findall(stored.get("text", "")))
            return converting.only(stored, converting.PUBLIC_OF_AN_ITEM)
        # It stays, without words or author, for its replies. One that is held is shown as removed.
        stub = converting.only(stored, converting.PUBLIC_OF_WHAT_IS_GONE) | {"state": "published"}
        return stub if visibility.of_post(stored).is_gone else stub | {"removed": "1"}

    def _posts(self) -> Iterator[Record]:
        for stored in self._hashes(post_keys.post, self.last_item):
            post_id, duplicates, times = stored["id"], stored.get("merged", "").split(), {}
            if not self.public:
                sides = (vote_keys.post_upvotes(post_id), vote_keys.post_downvotes(post_id))
                times = dict(self.redis.zunion(sides, withscores=True))
            elif (access := visibility.of_post(stored)).page is EVERYONE and self._has(
                stored.get("section")
            ):
                parts = {"post": access.page, "article": access.words, "thread": access.thread}
                self._show(*(f"{part} {post_id}" for part, who in parts.items() if who is EVERYONE))
                stored = self._as_public(stored)
            else:
                continue
            yield (post := converting.post(stored, self._votes(post_id, times)))
            if post.kind == "poll" and self._is_shown(f"article {post_id}"):
                yield from self._answers(post_id)
            for duplicate in duplicates:
                is_shown = (
                    visibility.of_post(self.redis.hgetall(post_keys.post(duplicate))).page
                    is EVERYONE
                )
                if int(duplicate) <= self.last_item and (is_shown or not self.public):
                    yield records.Merge(int(duplicate), post.id)

    def _answers(self, poll_id: str) -> Iterator[Record]:
        ids = self.redis.lrange(poll_keys.poll_answers(poll_id), 0, -1)
        for position, answer in enumerate(self.read_hashes(map(poll_keys.answer, ids))):
            voters = (
                () if self.public else self.redis.smembers(poll_keys.answer_voters(answer["id"]))
            )
            yield records.Answer(
                int(answer["id"]),
                int(poll_id),
                answer["text"],
                position,
                int(answer["votes"]),
                [*sorted(map(int, voters))],
            )

    def _comments(self) -> Iterator[Record]:
        for stored in chain.from_iterable(
            map(sealed.records, batches(range(1, self.last_item + 1), BATCH_SIZE))
        ):
            if not self.public:
                yield converting.comment(stored, self._votes(stored["id"]))
            elif visibility.of_comment(stored).page is EVERYONE and self._is_shown(
                f"thread {stored['postId']}"
            ):
                yield converting.comment(self._as_public(stored), [])

    def _dated(self, key: str) -> list[Any]:
        return [(int(id_), time) for id_, time in self.redis.zrange(key, 0, -1, withscores=True)]

    def _of_member(self, user_id: int) -> Iterator[Record]:
        lists = records.Lists(user_id, follows=self._dated(follow_keys.following(user_id)))
        if not self.public:
            mutes = sorted(self.redis.smembers(mute_keys.mutes(user_id)))
            lists.saved_posts = self._dated(list_keys.saved_posts(user_id))
            lists.saved_comments = self._dated(comment_keys.saved_comments(user_id))
            lists.hidden_posts = [*sorted(int(m[5:]) for m in mutes if m.startswith("post:"))]
            lists.mutes = [mute for mute in mutes if not mute.startswith(("post:", "section:"))]
            lists.muted_sections = [int(m[8:]) for m in mutes if m.startswith("section:")]
            followed = self.redis.smembers(section_keys.followed_sections(user_id))
            lists.followed_sections = [*sorted(map(int, followed))]
            lists.followed_tags = sorted(self.redis.smembers(tag_keys.followed_tags(user_id)))
            yield from self._log(core_keys.user_history(user_id), user_id)
        yield lists
        for name, details in self.redis.hgetall(upload_keys.uploads(user_id)).items():
            is_blocked = self.redis.hget(core_keys.image(path_to("upload", name)), "status")
            if not self.public or (self._is_shown(name) and not is_blocked):
                kind = records.Attachment if name.endswith(".file") else records.Upload
                yield kind(user_id, name, **orjson.loads(details))

    def _log(self, stream: str, member: int | None = None) -> Iterator[Record]:
        start = "-"
        while entries := self.redis.xrange(stream, start, count=BATCH_SIZE):
            start = f"({entries[-1][0]}"
            read = [audit.Entry.from_stream(*each) for each in entries]
            shown = in_sight(read, None) if self.public else read
            for (entry_id, fields), entry in zip(entries, shown, strict=True):
                if entry is None:
                    continue
                yield records.LogEntry(
                    f"{member} {entry_id}" if member else entry_id,
                    entry.actor,
                    entry.time,
                    entry.action,
                    entry.subject,
                    entry.reason,
                    member,
                    private=member is not None,
                    extra=converting.only(fields, frozenset(("event", "facts", "path"))),
                    section=entry.facts.get("section"),
                )

    def _may_export(self, key: str) -> Key | None:
        if not (known := keyspace.identify(key)) or not stored_keys.is_exported(known[0]):
            return None
        (name, owner, declared), parts = known
        if owner == "transfer.importing" and parts[0].startswith(SOURCE_PREFIX):
            return None  # the next import keeps its own record under that name
        if self.public and name in ("headline", "current_poll"):
            return declared if self._is_shown(f"post {self.redis.get(key)}") else None
        if (
            not self.public
            or name in PUBLIC_KEYS
            or (name == "section_pins" and self._has(parts[0]))
        ):
            return declared
        if name in PUBLIC_KEYS_OF_A_LINK:
            # A link that an edit took out of its article keeps its other keys.
            article = self.redis.exists(link_keys.link_url(parts[0])) and self.redis.get(
                link_keys.link_article(parts[0])
            )
        else:
            article = name in PUBLIC_KEYS_OF_AN_ARTICLE and parts[0]
        return declared if self._is_shown(f"article {article}") else None

    def _values(self, key: str, kind: str) -> Iterable[Any]:
        """In parts."""
        redis, size = self.redis, MAX_STORED_ENTRIES
        if kind == "string":
            return [] if (value := redis.get(key)) is None else [value]
        if kind == "list":
            return batches(redis.lrange(key, 0, -1), size)
        if kind == "set":
            return batches(redis.sscan_iter(key, count=size), size)
        pairs = (
            redis.hscan_iter(key, count=size)
            if kind == "hash"
            else redis.zscan_iter(key, count=size, score_cast_func=str)
        )
        if self.public and key == core_keys.site_settings():
            pairs = (pair for pair in pairs if pair[0] != "old_starts")
        if key in (list_keys.pins(), list_keys.pin_ends()):
            pairs = (pair for pair in pairs if self._is_shown(f"post {pair[0]}"))
        return map(dict, batches(pairs, size))

    def _stored(self) -> Iterator[Record]:
        for key in self.redis.scan_iter(count=2000):
            if declared := self._may_export(key):
                expires = self.redis.pexpiretime(key) / 1000 if declared.expires else 0
                for part, value in enumerate(self._values(key, declared.type)):
                    yield records.Stored(key, value, part, expires if expires > 0 else None)
