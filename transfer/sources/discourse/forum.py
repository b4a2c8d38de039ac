"""Discourse's topics and messages, and the whole of it as a source."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property, partial
from pathlib import PurePath
from sqlite3 import Row
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any
from urllib.parse import urlsplit

from yolonews.core import clock

from ... import records
from ..entries import username_for
from ..media import Media, is_picture
from ..postgres import Dump
from ..source import Found, Source
from . import backup
from .people import EVERYONE, MODERATORS, STAFF, WITHHELD, People
from .text import Converter, summary_of

WHISPER = 4  # in `posts.post_type`
LIKE = 2  # in `post_actions`
MUTED, WATCHING = 0, 3
RESULTS_FOR_STAFF = 3  # in `polls.results`, where 0 is always, and the others are later
RANKED = 3  # in `polls.type`
MAX_PARTICIPANTS = 200
BASE_62 = digits + ascii_lowercase + ascii_uppercase
SHORT_UPLOAD = re.compile(r"(?:upload://|/uploads/short-url/)([0-9a-zA-Z]{1,27})\b")
OWN_PAGE = re.compile(r"/(t|p|c|u|tag|tags)/")
BROUGHT = {
    "users": ("users", "staged ones get no profile"),
    "categories": ("categories", "Uncategorized becomes no section"),
    "topics": ("topics", "messages from the system stay away"),
    "posts": ("posts", "a topic's first is counted with it; notes such as “closed” stay away"),
    "topic_tags": ("taggings", "tags that were hidden stay away"),
    "poll_options": ("poll_options", "a poll in a reply becomes a list"),
    "uploads": (
        "uploads",
        "those that texts and profiles use, for each who does, if the backup has them",
    ),
    "permalinks": ("permalinks", "those that lead elsewhere stay away"),
}
NOT_BROUGHT = (
    "badges chat_messages drafts groups invites post_revisions reviewables themes user_histories "
    "user_associated_accounts"
)
SAME_AS = {
    "/t/<number>": "/t/$1",
    "/t/*/<number>.json": "/t/$2.json",
    "/c/*/l/*": "/c/$1",
    "/t/<number>/*": "/t/$1",
    "/t/*/<number>": "/t/$2",
    "/t/*/<number>/<number>": "/t/$2/$3",
    "/t/*/<number>/*": "/t/$2",
    "/p/<number>/<number>": "/p/$1",
    "/c/*/<number>": "/c/$2",
    "/c/*/*/<number>": "/c/$3",
    "/c/*/<number>/l/*": "/c/$2",
    "/c/*/*/<number>/l/*": "/c/$3",
    "/u/*/*": "/u/$1",
    "/u/*/*/*": "/u/$1",
}
FEEDS = {
    "/t/*/<number>.rss": "/t/$2",
    "/c/*/<number>.rss": "/c/$2",
    "/c/*/*/<number>.rss": "/c/$3",
    "/u/*/activity.rss": "/u/$1",
}
PAGES = {
    "/latest.rss": "/latest/rss",
    "/top.rss": "/rss",
    "/posts.rss": "/comments/rss",
    "/categories": "/sections",
    "/new": "/latest",
    "/unread": "/inbox",
    "/password-reset": "/reset",
    "/my/*": "/settings",
    "/tag/*.rss": "/tags/$1/rss",
    "/tag/*": "/tags/$1",
    "/tag/*/<number>": "/tags/$1",
    "/tos": "/pages/terms",
    "/privacy": "/pages/privacy",
    "/guidelines": "/rules",
    "/faq": "/rules",
}


class Forum:
    def __init__(self, dump: Dump, is_rehearsal: bool) -> None:
        self.dump, self.people = dump, People(dump)
        self.media = Media(
            partial(dump.value, "SELECT content FROM files WHERE name = ?"), is_rehearsal
        )
        self.audiences: Counter[tuple[str, str]] = Counter()
        self.visibility: dict[records.Id | None, str] = {None: "public", WITHHELD: "private"}
        self.missing_files, self.withheld_files, self.has_withheld = 0, 0, False

    @cached_property
    def own_host(self) -> str:
        """Older backups name it only in their links to themselves."""
        stated = self.dump.value("SELECT value FROM backup_metadata WHERE name = 'base_url'")
        query = (
            "SELECT domain FROM topic_links WHERE internal GROUP BY domain ORDER BY count(*) DESC"
        )
        return str(urlsplit(stated).netloc if stated else self.dump.value(query) or "")

    @cached_property
    def guarded_topics(self) -> set[int]:
        """Shared drafts, and those that the plugins for private topics and private replies hide."""
        query = """SELECT topic_id FROM shared_drafts
            UNION SELECT topic_id FROM topic_custom_fields WHERE name = 'private_replies' AND value IN ('t', 'true')
            UNION SELECT id FROM topics WHERE category_id IN (SELECT category_id FROM category_custom_fields
                WHERE name = 'private_topics_enabled' AND value IN ('t', 'true'))"""
        return set(self.dump.column(query))

    @cached_property
    def hidden_tags(self) -> set[int]:
        query = """SELECT tag_id FROM tag_group_memberships WHERE tag_group_id NOT IN
            (SELECT tag_group_id FROM tag_group_permissions WHERE group_id = ?)"""
        return (
            set(self.dump.column(query, EVERYONE))
            if "tag_group_permissions" in self.dump.present
            else set()
        )

    def _section_of(self, topic: Row) -> records.Id | None:
        category = topic["category_id"]
        if (
            not topic["visible"]
            or topic["id"] in self.guarded_topics
            or topic["archetype"] not in ("regular", "banner")
            or category not in self.people.categories
        ):
            return WITHHELD
        return category if category in self.visibility else None

    def _audience(self, section: records.Id | None, is_gone: bool) -> str:
        audience = "private" if is_gone else self.visibility[section]
        return (
            "members" if audience == "public" and self.people.is_on("login_required") else audience
        )

    def _file(
        self,
        upload: Row | None,
        user_id: int | None,
        time: float,
        old_path: str = "",
        is_avatar: bool = False,
    ) -> tuple[str, bool] | None:
        if upload is None:
            return None
        url, key = upload["url"] or "", PurePath(upload["url"] or "").name
        filename = upload["original_filename"] or key
        member, filename = (
            self.people.author(user_id) or records.NOBODY,
            key if is_picture(key) else filename,
        )
        if self.dump.value("SELECT 1 FROM files WHERE name = ?", key) or self.media.is_saved(
            key, member, filename, is_avatar
        ):
            return self.media.path_of(key, member, filename, time, old_path, is_avatar), is_picture(
                key
            )
        self.missing_files += 1
        if is_avatar or not (url.startswith(("//", "http")) or self.own_host):
            return None
        return url if url.startswith("http") else f"https:{url}" if url.startswith(
            "//"
        ) else f"https://{self.own_host}{url}", is_picture(key)

    def _is_public(self, post_id: int) -> bool:
        topic = self.dump.rows(
            "SELECT * FROM topics WHERE id = (SELECT topic_id FROM posts WHERE id = ?)", post_id
        ).fetchone()
        return self._audience(self._section_of(topic) if topic else None, False) == "public"

    def _is_kept_from(self, upload: Row, post_id: int) -> bool:
        """Here a file goes with any text that names it, which there it did not."""
        is_anothers = upload["secure"] and upload["access_control_post_id"] not in (None, post_id)
        is_for_members = self.people.is_on(
            "prevent_anons_from_downloading_files"
        ) and not is_picture(upload["url"] or "")
        self.withheld_files += (
            is_kept := bool(is_anothers or (is_for_members and self._is_public(post_id)))
        )
        return is_kept

    def _locate(
        self, user_id: int | None, time: float, post_id: int, address: str
    ) -> tuple[str, bool] | None:
        if "upload" in address or "/original/" in address or "/optimized/" in address:
            if short := SHORT_UPLOAD.search(address):
                sha1 = f"{sum(BASE_62.index(digit) * 62**place for place, digit in enumerate(reversed(short[1]))):040x}"
            else:
                sha1 = next(iter(re.findall("[0-9a-f]{40}", address)), "")
            query = "SELECT * FROM uploads WHERE sha1 = ? OR url = ?"
            upload = self.dump.rows(
                query, sha1, "/uploads/" + address.partition("/uploads/")[2]
            ).fetchone()
            if upload and self._is_kept_from(upload, post_id):
                return None
            # A file in a message is kept by nothing but its new name, so no old one may lead to it.
            old_path = (
                upload["url"]
                if upload and upload["url"].startswith("/uploads/") and self._is_public(post_id)
                else ""
            )
            if found := self._file(upload, user_id, time, old_path):
                return found
        host, _slash, path = address.partition("//")[2].partition("/")
        return (f"/{path}", False) if host == self.own_host and OWN_PAGE.match(f"/{path}") else None

    def _title_at(self, path: str) -> str:
        """Only a public topic's, since the text that links to it may be public."""
        number = re.match(r"/t/(?:[^/]*[^/0-9][^/]*/)?([0-9]{1,10})", path)
        topic = (
            number
            and self.dump.rows("SELECT * FROM topics WHERE id = ?", int(number[1])).fetchone()
        )
        is_public = (
            topic
            and not topic["deleted_at"]
            and self.visibility[self._section_of(topic)] == "public"
        )
        return topic["title"] if topic and is_public else ""

    def _options(self, poll: Row) -> list[tuple[Row, list[records.Id], int]] | None:
        """Each with its voters and its number of votes. None if readers could not see those."""
        is_closed = poll["status"] == 1 or 0 < (poll["close_at"] or 0) < clock.now()
        if poll["results"] == RESULTS_FOR_STAFF or (poll["results"] and not is_closed):
            return None
        options = self.dump.rows(
            "SELECT * FROM poll_options WHERE poll_id = ? ORDER BY id", poll["id"]
        ).fetchall()
        query = "SELECT user_id FROM poll_votes WHERE poll_option_id = ?" + " AND rank = 1" * (
            poll["type"] == RANKED
        )
        voters = [self.dump.column(query, each["id"]) for each in options]
        return [
            (each, ids, len(ids) + (each["anonymous_votes"] or 0))
            for each, ids in zip(options, voters, strict=True)
        ] or None

    def _poll_as_text(self, post_id: int, main: Row | None, name: str) -> str | None:
        poll = self.dump.rows(
            "SELECT * FROM polls WHERE post_id = ? AND name = ?", post_id, name
        ).fetchone()
        if main and main["name"] == name:
            return ""
        options = poll and self._options(poll)
        return (
            "\n".join(f"- {summary_of(each['html'])}: {count}" for each, _voters, count in options)
            if options
            else None
        )

    def _text(
        self, raw: str, user_id: int | None, time: float, post_id: int = 0, poll: Row | None = None
    ) -> str:
        converter = Converter(
            partial(self._locate, user_id, time, post_id),
            self._title_at,
            partial(self._poll_as_text, post_id, poll),
        )
        return converter.convert(raw)

    def _item(self, post: Row, poll: Row | None = None) -> dict[str, Any]:
        query = (
            "SELECT user_id, created_at FROM post_actions WHERE post_id = ? AND post_action_type_id = ? AND "
            "deleted_at IS NULL"
        )
        likes = [
            records.Vote(id_, 1, time)
            for id_, time in self.dump.rows(query, post["id"], LIKE)
            if id_ in self.people.known
        ]
        return {
            "author": self.people.author(post["user_id"]),
            "time": post["created_at"],
            "edited": post["last_version_at"] if (post["public_version"] or 1) > 1 else None,
            "text": ""
            if post["user_deleted"]
            else self._text(
                post["raw"] or "", post["user_id"], post["created_at"], post["id"], poll
            ),
            "votes": likes,
            "deleted": bool(post["user_deleted"]),
            "removed": bool((post["deleted_at"] or post["hidden"]) and not post["user_deleted"]),
            "addresses": [f"/t/{post['topic_id']}/{post['post_number']}", f"/p/{post['id']}"],
        }

    def _post(self, topic: Row, first: Row | None, section: records.Id | None) -> Iterator[Found]:
        poll = (
            first
            and self.dump.rows(
                "SELECT * FROM polls WHERE post_id = ? ORDER BY id", first["id"]
            ).fetchone()
        )
        options = self._options(poll) if poll else None
        fields = (
            self._item(first, poll if options else None)
            if first
            else {"time": topic["created_at"], "votes": [], "addresses": []}
        )
        post = records.Post(
            id=topic["id"],
            title=topic["title"],
            url=topic["featured_link"] or "",
            section=section,
            **fields,
        )
        post.votes = [records.Vote(post.author or records.NOBODY), *fields["votes"]]
        post.addresses.append(f"/t/{topic['id']}")
        post.removed = post.removed or bool((topic["deleted_at"] or not first) and not post.deleted)
        post.comments_hidden, post.locked = (
            bool(topic["deleted_at"]),
            bool(topic["closed"] or topic["archived"]),
        )
        is_pinned = (
            topic["pinned_at"]
            and not 0 < (topic["pinned_until"] or 0) < clock.now()
            and section != WITHHELD
        )
        post.pinned = (
            ("site" if topic["pinned_globally"] or section is None else "section")
            if is_pinned
            else ""
        )
        query = "SELECT id, name FROM topic_tags JOIN tags ON id = tag_id WHERE topic_id = ? ORDER BY name"
        post.tags = [
            name for id_, name in self.dump.rows(query, topic["id"]) if id_ not in self.hidden_tags
        ]
        post.kind = "poll" if options else None
        self.audiences["posts", self._audience(section, post.removed or post.deleted)] += 1
        yield Found(topic["id"], post, table="topics")
        for position, (option, voters, count) in enumerate(options or ()):
            # Here a member has one answer.
            answer = records.Answer(
                option["id"],
                topic["id"],
                summary_of(option["html"]),
                position,
                count,
                [] if poll and poll["type"] else voters,
            )
            yield Found(option["id"], answer, table="poll_options")

    def _whispers(self, topic: Row, whispers: list[Row]) -> Iterator[Found]:
        """Under a post of their own, since a thread has no place that only some can see."""
        self.has_withheld, id_ = True, f"whispers {topic['id']}"
        text = f"Whispers in [this topic](/t/{topic['id']})."
        yield Found(
            topic["id"],
            records.Post(
                id=id_,
                title=topic["title"],
                text=text,
                time=whispers[0]["created_at"],
                section=WITHHELD,
            ),
            table="whispers",
        )
        for post in whispers:
            self.audiences["comments", "private"] += 1
            yield Found(
                post["id"],
                records.Comment(id=f"whisper {post['id']}", post=id_, **self._item(post)),
                table="posts",
            )

    def _topic(self, topic: Row, posts: list[Row]) -> Iterator[Found]:
        section, by_number = self._section_of(topic), {post["post_number"]: post for post in posts}
        self.has_withheld |= section == WITHHELD
        yield from self._post(topic, by_number.pop(1, None), section)
        for number, post in by_number.items():
            parent = (
                by_number.get(post["reply_to_post_number"])
                if (post["reply_to_post_number"] or 0) < number
                else None
            )
            # A reply that was moved to another topic is a new one, so that it leaves the old.
            comment = records.Comment(
                id=f"{topic['id']}/{post['id']}",
                post=topic["id"],
                parent=f"{topic['id']}/{parent['id']}" if parent else None,
                **self._item(post),
            )
            self.audiences[
                "comments",
                self._audience(
                    section, comment.removed or comment.deleted or bool(topic["deleted_at"])
                ),
            ] += 1
            yield Found(post["id"], comment, table="posts")

    def _conversation(self, topic: Row, posts: list[Row]) -> Iterator[Found]:
        users = self.dump.column(
            "SELECT user_id FROM topic_allowed_users WHERE topic_id = ? ORDER BY user_id",
            topic["id"],
        )
        groups = set(
            self.dump.column(
                "SELECT group_id FROM topic_allowed_groups WHERE topic_id = ?", topic["id"]
            )
        )
        members = [id_ for id_ in users if id_ > 0 and id_ in self.people.known]
        is_automatic = topic["subtype"] == "system_message" or (
            len(members) == 1 and not groups and users[0] < 0
        )
        if topic["deleted_at"] or is_automatic or not 0 < len(members) <= MAX_PARTICIPANTS:
            self.audiences["messages", "left out"] += len(posts)
            return
        with_staff = len(members) == 1 and bool(groups & {MODERATORS, STAFF})
        id_ = f"{topic['id']} {members[0]}" if with_staff else topic["id"]
        talk = records.Conversation(
            id_,
            members,
            topic["title"],
            topic["created_at"],
            closed=with_staff,
            with_staff=with_staff,
        )
        talk.addresses = [f"/t/{topic['id']}"]
        yield Found(
            topic["id"],
            talk,
            "Members of its groups don't get this conversation." * bool(groups and not with_staff),
            "topics",
        )
        for post in posts:
            item = self._item(post)
            fields = {name: item[name] for name in ("author", "time", "text", "deleted", "removed")}
            self.audiences["messages", "private"] += 1
            as_staff = with_staff and post["user_id"] != members[0]
            yield Found(
                post["id"],
                records.Message(f"{id_}/{post['id']}", id_, as_staff=as_staff, **fields),
                table="posts",
            )

    def _topics(self) -> Iterator[Found]:
        for topic in self.dump.rows("SELECT * FROM topics ORDER BY id"):
            every = self.dump.rows(
                "SELECT * FROM posts WHERE topic_id = ? ORDER BY post_number", topic["id"]
            ).fetchall()
            with_words = [
                post for post in every if post["post_number"] == 1 or (post["raw"] or "").strip()
            ]
            whispers = [post for post in with_words if post["post_type"] not in range(1, WHISPER)]
            posts = [post for post in with_words if post["post_type"] in range(1, WHISPER)]
            is_message = topic["archetype"] == "private_message"
            self.audiences["messages" if is_message else "comments", "left out"] += len(
                every
            ) - len(with_words)
            yield from self._conversation(topic, posts) if is_message else self._topic(topic, posts)
            yield from self._whispers(topic, whispers) if whispers else ()

    def _lists(self, user_id: int) -> records.Lists:
        lists = records.Lists(user_id)
        query = """SELECT coalesce(p.topic_id, b.bookmarkable_id), coalesce(p.post_number, 1), p.id, b.created_at
            FROM bookmarks b
            LEFT JOIN posts p ON coalesce(bookmarkable_type, 'Post') = 'Post' AND p.id = coalesce(bookmarkable_id, post_id)
            WHERE b.user_id = ? AND (p.id OR bookmarkable_type = 'Topic')"""
        for topic_id, number, post_id, time in self.dump.rows(query, user_id):
            (lists.saved_posts if number == 1 else lists.saved_comments).append(
                (topic_id if number == 1 else f"{topic_id}/{post_id}", time)
            )
        for category, level in self.dump.rows(
            "SELECT category_id, notification_level FROM category_users WHERE user_id = ?", user_id
        ):
            if level == MUTED or level >= WATCHING:
                (lists.muted_sections if level == MUTED else lists.followed_sections).append(
                    category
                )
        query = """SELECT username FROM users WHERE id IN (SELECT muted_user_id FROM muted_users WHERE user_id = ?1
            UNION SELECT ignored_user_id FROM ignored_users WHERE user_id = ?1)"""
        lists.mutes = [f"user:{username_for(name)}" for name in self.dump.column(query, user_id)]
        return lists

    def _members(self) -> Iterator[Found]:
        for user in self.dump.rows("SELECT * FROM users WHERE NOT coalesce(staged, 0) ORDER BY id"):
            member, remark = self.people.member(user)
            id_, time = user["id"], user["created_at"]
            if not member.locked and self.people.shows_about(user):
                member.about = self._text(
                    self.dump.value("SELECT bio_raw FROM user_profiles WHERE user_id = ?", id_)
                    or "",
                    id_,
                    time,
                )
            upload = self.dump.rows(
                "SELECT * FROM uploads WHERE id = ?", user["uploaded_avatar_id"]
            ).fetchone()
            if (avatar := self._file(upload, id_, time, is_avatar=True)) and avatar[1]:
                member.avatar = avatar[0]
            yield Found(id_, member, remark, "users")
            if not member.locked and (lists := self._lists(id_)) != records.Lists(id_):
                yield Found(id_, lists)

    def _redirects(self) -> Iterator[Found]:
        yield from (
            Found(0, records.Redirect(path, same_as=other)) for path, other in SAME_AS.items()
        )
        yield from (
            Found(0, records.Redirect(path, same_as=other, feed=True))
            for path, other in FEEDS.items()
        )
        yield from (Found(0, records.Redirect(path, to)) for path, to in PAGES.items())
        for link in self.dump.rows("SELECT * FROM permalinks"):
            targets = {"p": link["post_id"], "t": link["topic_id"], "c": link["category_id"]}
            if other := next((f"/{kind}/{id_}" for kind, id_ in targets.items() if id_), ""):
                yield Found(
                    0, records.Redirect(f"/{link['url']}", same_as=other), table="permalinks"
                )
            elif re.match(r"/\w", link["external_url"] or ""):
                yield Found(
                    0, records.Redirect(f"/{link['url']}", link["external_url"]), table="permalinks"
                )

    def found(self) -> Iterator[Found]:
        for section in self.people.sections():
            self.visibility[section.id] = section.visibility
            yield Found(int(section.id), section, table="categories")
        yield from self._members()
        yield from self._topics()
        if self.has_withheld:
            yield Found(0, records.Section(WITHHELD, WITHHELD, "Unlisted topics and whispers"))
        yield from self._redirects()
        yield from self.media.found()
        if self.withheld_files:
            remark = f"{self.withheld_files:,} links to files are left out, since their readers could not open those."
            yield Found(0, None, remark, is_only_remark=True)
        if not self.people.is_on("login_required"):
            remark = "If the forum's environment had DISCOURSE_LOGIN_REQUIRED, which no backup shows, use --members-only."
            yield Found(0, None, remark, is_only_remark=True)
        if self.missing_files:
            remark = (
                f"Files that are not in the backup are used {self.missing_files:,} times. Texts point to "
                "where they were, if that is known."
            )
            yield Found(0, None, remark, is_only_remark=True)


def source_of(dump: Dump, name: str, is_rehearsal: bool) -> Source:
    dump.require(backup.TABLES, "Discourse")
    forum = Forum(dump, is_rehearsal)
    return Source(
        name or "discourse",
        forum.found(),
        is_complete=True,
        tables=dump.comparison(BROUGHT, NOT_BROUGHT),
        is_members_only=forum.people.is_on("login_required"),
        sign_up=forum.people.sign_up,
        audiences=forum.audiences,
    )
