"""Lemmy's people, communities and threads, and the whole of it as a source."""

import re
from base64 import b32encode
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from sqlite3 import Row
from typing import Any
from urllib.parse import urlsplit

from yolonews.core import clock
from yolonews.core.errors import Refusal
from yolonews.core.text import markup

from ... import records
from ..media import MAX_SIZE, Media, is_picture
from ..postgres import Dump
from ..source import Found, Source
from . import tables

SIGN_UP = {"Open": "open", "RequireApplication": "application", "RequireInvitation": "invitation"}
# In 0.19, a community that is only local is also only for those who are signed in.
VISIBILITY: dict[str | None, str] = {
    **dict.fromkeys((None, "Public", "Unlisted", "LocalOnlyPublic"), "public"),
    **dict.fromkeys(("LocalOnly", "LocalOnlyPrivate"), "members"),
}
# Each with the words for doing it, and for undoing it.
ACTIONS = {
    "ModRemovePost": ("removed", "restored"),
    "ModRemoveComment": ("removed", "restored"),
    "ModLockPost": ("locked", "unlocked"),
    "ModFeaturePostCommunity": ("pinned", "unpinned"),
    "AdminFeaturePostSite": ("pinned", "unpinned"),
    "AdminRemoveCommunity": ("removed the community", "restored the community"),
    "AdminBan": ("banned", "lifted the ban of"),
    "ModBanFromCommunity": ("barred", "lifted the bar of"),
    "AdminAdd": ("made an admin of", "took the role of admin from"),
    "ModAddToCommunity": ("made a moderator of", "took the role of moderator from"),
}
BROUGHT = {
    "person": ("person", "remote people come only if they wrote here; applicants don't"),
    "community": ("community", "copies of remote ones stay away"),
    "post": ("post", "those in remote communities stay away, as do scheduled ones"),
    "comment": ("comment", "those in remote communities stay away"),
    "private_message": ("private_message", "those of people who don't come stay away"),
}
NOT_BROUGHT = "comment_report post_report custom_emoji tagline federation_blocklist registration_application multi_community"
PAGES = {
    "/communities": "/sections",
    "/feeds/local.xml": "/rss",
    "/feeds/all.xml": "/rss",
    "/legal": "/pages/terms",
    "/create_post": "/submit",
}


def _actor(row: Row, followers: dict[str, str]) -> records.Actor | None:
    inbox = "" if row["local"] else row["shared_inbox_url"] or row["inbox_url"] or ""
    return row["ap_id"] and records.Actor(
        row["ap_id"], row["public_key"] or "", row["private_key"] or "", inbox, followers
    )


class Instance:
    def __init__(self, dump: Dump, pictures: Path | None, is_rehearsal: bool) -> None:
        self.dump, self.pictures = dump, pictures
        self.site = dump.rows("SELECT * FROM local_site LEFT JOIN site ON id = site_id").fetchone()
        if self.site is None:
            raise Refusal("This dump of Lemmy has no site. Was it made with --schema-only?")
        self.host = urlsplit(self.site["ap_id"] or "").netloc
        self.media = Media(lambda alias: (self._file(alias) or Path()).read_bytes(), is_rehearsal)
        self.audiences: Counter[tuple[str, str]] = Counter()
        self.visibility: dict[int, str] = {}
        self.own_link = re.compile(
            rf"(?<=\]\()https?://{re.escape(self.host)}(?=/(post|comment|c|u)/)"
        )
        self.own_picture = re.compile(
            rf"https?://{re.escape(self.host)}/(?:pictrs|api/v\d)/image/([\w-]+\.\w+)(?:\?[\w=&]*)?"
        )
        dump.database.executescript("""
            CREATE TABLE threads AS SELECT p.id FROM post p JOIN community c ON c.id = community_id WHERE c.local
                AND scheduled IS NULL;
            CREATE INDEX threads_id ON threads (id);
            CREATE TABLE writers (id PRIMARY KEY);
            INSERT OR IGNORE INTO writers SELECT creator_id FROM post WHERE id IN threads
                UNION ALL SELECT creator_id FROM comment WHERE post_id IN threads
                UNION ALL SELECT creator_id FROM private_message UNION ALL SELECT recipient_id FROM private_message;
            CREATE TABLE members (id PRIMARY KEY);
        """)

    def _file(self, alias: str) -> Path | None:
        """Under its name in the address or, if the dump has pict-rs's tables, where pict-rs keeps it."""
        stored = self.dump.value(
            "SELECT identifier FROM aliases JOIN hashes USING (hash) WHERE alias = ?", alias
        )
        places = (
            self.pictures / each
            for each in (alias, stored, f"files/{stored}")
            if each and self.pictures and ".." not in each
        )
        return next(
            (
                p
                for p in places
                if self.pictures
                and p.is_relative_to(self.pictures)
                and p.is_file()
                and p.stat().st_size <= MAX_SIZE
            ),
            None,
        )

    def _picture(
        self,
        author: int,
        time: float,
        found: re.Match[str],
        is_avatar: bool = False,
        has_address: bool = False,
    ) -> str:
        file, address = self._file(found[1]), f"/pictrs/image/{found[1]}" if has_address else ""
        return (
            self.media.path_of(found[1], author, found[1], time, address, is_avatar)
            if file
            else found[0]
        )

    def _text(self, text: str | None, author: int, time: float, is_message: bool = False) -> str:
        def as_markdown(found: re.Match[str]) -> str:
            path, is_bare = (
                self._picture(author, time, found, has_address=not is_message),
                not found.string.endswith("](", 0, found.start()),
            )
            return f"[{found[1]}]({path})" if is_bare and path != found[0] else path

        text = self.own_picture.sub(as_markdown, self.own_link.sub("", text or ""))
        if "![" in text and not self.dump.value("SELECT local FROM person WHERE id = ?", author):
            text = markup.without_pictures(text)
        return re.sub(r"!(\[[^]]*\]\(/uploads/\w+\.file)", r"\1", text)  # a video is a download

    def _followers(self, query: str, id_: int) -> dict[str, str]:
        query = f"SELECT ap_id, coalesce(shared_inbox_url, inbox_url, '') FROM person WHERE NOT local AND id IN ({query})"
        return dict(map(tuple, self.dump.rows(query, id_)))

    def _ban(self, person_id: int) -> records.Ban | None:
        query = "SELECT * FROM instance_actions WHERE person_id = ? AND instance_id IS ? AND received_ban_at"
        ban = self.dump.rows(query, person_id, self.site["instance_id"]).fetchone()
        if not ban or 0 < (ban["ban_expires_at"] or 0) < clock.now():
            return None
        query = (
            "SELECT reason FROM modlog WHERE target_person_id = ? AND kind = 'AdminBan' AND NOT is_revert "
            "ORDER BY published DESC"
        )
        return records.Ban(self.dump.value(query, person_id) or "", ban["ban_expires_at"])

    def _member(self, person: Row) -> records.Member | None:
        id_, time = person["id"], person["published"]
        account = self.dump.rows("SELECT * FROM local_user WHERE person_id = ?", id_).fetchone()
        name = (
            person["name"]
            if person["local"]
            else f"{person['name']}@{urlsplit(person['ap_id']).netloc}"
        )
        member = records.Member(
            id_,
            name,
            time,
            closed=bool(person["deleted"]),
            addresses=[f"/u/{name}"],
            ban=self._ban(id_),
        )
        follows = (
            "SELECT person_id FROM person_actions WHERE target_id = ? AND followed_at AND NOT "
            "coalesce(follow_pending, 0)"
        )
        member.actor = _actor(person, self._followers(follows, id_) if person["local"] else {})
        is_let_in = account and (
            account["accepted_application"]
            or account["admin"]
            or self.site["registration_mode"] == "Open"
        )
        if not is_let_in:
            member.locked = True
            return member if self.dump.value("SELECT 1 FROM writers WHERE id = ?", id_) else None
        member.email, member.email_confirmed = (
            account["email"] or "",
            bool(account["email_verified"]) or self.site["require_email_verification"] == 0,
        )
        member.password, member.about = (
            account["password_encrypted"] or "",
            self._text(person["bio"], id_, time),
        )
        member.karma = (person["post_score"] or 0) + (person["comment_score"] or 0)
        member.role = "admin" if account["admin"] and not member.ban else "member"
        member.extra = {"clearedAvatar": "1"} | ({"bot": "1"} if person["bot_account"] else {})
        if account["totp_2fa_enabled"]:  # its key is the stored text itself
            member.totp_secret = b32encode((account["totp_2fa_secret"] or "").encode()).decode()
        if (
            (avatar := self.own_picture.fullmatch(person["avatar"] or ""))
            and is_picture(avatar[1])
            and self._file(avatar[1])
        ):
            member.avatar = self._picture(id_, time, avatar, is_avatar=True)
        return member

    def _lists(self, id_: int) -> records.Lists:
        def dated(table: str, column: str, time: str) -> list[Any]:
            return list(
                map(
                    tuple,
                    self.dump.rows(
                        f"SELECT {column}, {time} FROM {table} WHERE person_id = ? AND {time} ORDER BY 2",
                        id_,
                    ),
                )
            )

        communities = "SELECT community_id FROM community_actions WHERE person_id = ? AND "
        blocked = (
            "SELECT * FROM person WHERE id IN (SELECT target_id FROM person_actions WHERE person_id = ? AND "
            "blocked_at)"
        )
        names = (
            p["name"] if p["local"] else f"{p['name']}@{urlsplit(p['ap_id']).netloc}"
            for p in self.dump.rows(blocked, id_)
        )
        words = self.dump.column(
            "SELECT keyword FROM local_user_keyword_block JOIN local_user ON id = local_user_id WHERE person_id = ?",
            id_,
        )
        return records.Lists(
            id_,
            saved_posts=dated("post_actions", "post_id", "saved_at"),
            saved_comments=dated("comment_actions", "comment_id", "saved_at"),
            hidden_posts=[post for post, _time in dated("post_actions", "post_id", "hidden_at")],
            followed_sections=self.dump.column(communities + "follow_state = 'Accepted'", id_),
            muted_sections=self.dump.column(communities + "blocked_at", id_),
            mutes=[f"user:{name}" for name in names] + [f"word:{word}" for word in words],
        )

    def _members(self) -> Iterator[Found]:
        for person in self.dump.rows(
            "SELECT * FROM person WHERE local OR id IN writers ORDER BY id"
        ):
            if member := self._member(person):
                yield Found(person["id"], member, table="person")
                if not member.locked:
                    self.dump.rows("INSERT INTO members VALUES (?)", member.id)
                    yield Found(person["id"], self._lists(person["id"]))

    def _section(self, community: Row) -> records.Section:
        id_, name = community["id"], community["name"]
        is_gone = bool(community["removed"] or community["local_removed"] or community["deleted"])
        self.visibility[id_] = visibility = (
            "private" if is_gone else VISIBILITY.get(community["visibility"], "private")
        )
        people = "SELECT person_id FROM community_actions WHERE community_id = ? AND "
        following, bars = (
            people + "follow_state = 'Accepted'",
            "SELECT * FROM community_actions WHERE community_id = ? AND received_ban_at",
        )
        return records.Section(
            id_,
            name,
            community["title"] or name,
            community["summary"] or "",
            rules=self.own_link.sub("", community["description"] or ""),
            visibility=visibility,  # type: ignore[arg-type]
            listed=visibility == "private" and not is_gone,
            on_front=not (
                community["hidden"] or community["nsfw"] or community["visibility"] == "Unlisted"
            ),
            moderators_only=bool(community["posting_restricted_to_mods"]),
            archived=is_gone,
            members=self.dump.column(f"{following} AND person_id IN members", id_)
            if visibility == "private" and not is_gone
            else [],
            moderators=[]
            if is_gone
            else self.dump.column(people + "became_moderator_at AND person_id IN members", id_),
            bars=[
                records.Bar(until=each["ban_expires_at"], member=each["person_id"])
                for each in self.dump.rows(bars, id_)
            ],
            addresses=[f"/c/{name}", f"/c/{name}@{self.host}"],
            actor=_actor(community, self._followers(following, id_)),
            extra={"local": "1"} if (community["visibility"] or "").startswith("LocalOnly") else {},
        )

    def _item(
        self, kind: str, row: Row, text: str | None, community: int, is_hidden: bool = False
    ) -> dict[str, Any]:
        """Remote people's votes are only in the score."""
        query = (
            f"SELECT person_id, vote_is_upvote, voted_at FROM {kind}_actions WHERE {kind}_id = ? AND voted_at "
            "AND person_id IN members"
        )
        audience = (
            "private"
            if row["deleted"] or row["removed"] or is_hidden
            else self.visibility[community]
        )
        self.audiences[
            f"{kind}s",
            "members" if audience == "public" and self.site["private_instance"] else audience,
        ] += 1
        return {
            "id": row["id"],
            "author": row["creator_id"],
            "time": row["published"],
            "edited": row["updated"],
            "text": self._text(text, row["creator_id"], row["published"]),
            "score": row["score"],
            "votes": [
                records.Vote(id_, 1 if is_up else -1, time)
                for id_, is_up, time in self.dump.rows(query, row["id"])
            ],
            "deleted": bool(row["deleted"]),
            "removed": bool(row["removed"]),
            "addresses": [f"/{kind}/{row['id']}"],
            "federated_id": row["ap_id"] or "",
        }

    def _thread(self, row: Row) -> Iterator[Found]:
        url, text, community = row["url"] or "", row["body"] or "", row["community_id"]
        if (picture := self.own_picture.fullmatch(url)) and self._file(picture[1]):
            label = re.sub(r"[][\s]+", " ", row["alt_text"] or "")
            url, text = "", f"![{label}]({url})\n\n{text}"
        post = records.Post(
            title=row["name"],
            url=url,
            section=community,
            locked=bool(row["locked"]),
            **self._item("post", row, text, community),
        )
        post.comments_hidden = post.deleted or post.removed
        post.pinned = (
            "site" if row["featured_local"] else "section" if row["featured_community"] else ""
        )
        post.language = (
            self.dump.value("SELECT code FROM language WHERE id = ?", row["language_id"]) or ""
        ).replace("und", "")
        query = (
            "SELECT name FROM post_community_tag JOIN community_tag ON id = community_tag_id WHERE post_id = "
            "? AND NOT deleted"
        )
        post.tags = self.dump.column(query, row["id"]) + ["nsfw"] * bool(row["nsfw"])
        yield Found(row["id"], post, table="post")
        for comment in self.dump.rows(
            "SELECT * FROM comment WHERE post_id = ? ORDER BY id", row["id"]
        ):
            above = comment["path"].split(".")[1:-1]
            fields = self._item(
                "comment", comment, comment["content"], community, post.comments_hidden
            )
            extra = {"official": "1"} if comment["distinguished"] else {}
            yield Found(
                comment["id"],
                records.Comment(
                    post=row["id"], parent=int(above[-1]) if above else None, extra=extra, **fields
                ),
                table="comment",
            )

    def _messages(self) -> Iterator[Found]:
        """One conversation for each pair."""
        last = ""
        query = """SELECT min(creator_id, recipient_id) || ' ' || max(creator_id, recipient_id) AS pair, *
            FROM private_message
            WHERE creator_id IN members OR recipient_id IN members ORDER BY pair, id"""
        for row in self.dump.rows(query):
            if row["pair"] != last:
                yield Found(
                    row["id"],
                    records.Conversation(
                        last := row["pair"],
                        [row["creator_id"], row["recipient_id"]],
                        time=row["published"],
                    ),
                )
            message = records.Message(
                row["id"],
                last,
                row["creator_id"],
                row["published"],
                self._text(row["content"], row["creator_id"], row["published"], is_message=True),
            )
            message.deleted, message.removed = bool(row["deleted"]), bool(row["removed"])
            message.hidden_from = row["recipient_id"] if row["deleted_by_recipient"] else None
            self.audiences["messages", "private"] += 1
            yield Found(row["id"], message, table="private_message")

    def _log(self) -> Iterator[Found]:
        """Without the moderators' names, which Lemmy hides from readers."""
        query = """SELECT m.*, c.id AS community, c.name FROM modlog m LEFT JOIN comment ON comment.id = target_comment_id
            LEFT JOIN post ON post.id = coalesce(target_post_id, comment.post_id)
            LEFT JOIN community c ON c.id = coalesce(post.community_id, target_community_id) ORDER BY m.published"""
        for row in self.dump.rows(query):
            is_on_item, person = (
                row["target_post_id"] or row["target_comment_id"],
                row["target_person_id"],
            )
            is_ours = row["community"] in self.visibility or not (row["community"] or is_on_item)
            is_known = self.dump.value(
                "SELECT 1 FROM members WHERE id = ?1 UNION SELECT 1 FROM writers WHERE id = ?1",
                person,
            )
            if row["kind"] in ACTIONS and is_ours and (is_on_item or is_known or not person):
                entry = records.LogEntry(
                    f"{row['kind']} {row['id']}",
                    "moderator",
                    row["published"],
                    ACTIONS[row["kind"]][bool(row["is_revert"])],
                )
                entry.reason, entry.section, entry.post, entry.comment = (
                    row["reason"] or "",
                    row["community"],
                    row["target_post_id"],
                    row["target_comment_id"],
                )
                entry.member, entry.subject = (
                    None if is_on_item else person,
                    "" if is_on_item or person else row["name"],
                )
                entry.removal = "ModRemove" in row["kind"] and not row["is_revert"]
                yield Found(row["id"], entry)

    def found(self) -> Iterator[Found]:
        yield from self._members()
        for community in self.dump.rows("SELECT * FROM community WHERE local ORDER BY id"):
            yield Found(community["id"], self._section(community), table="community")
        for row in self.dump.rows("SELECT * FROM post WHERE id IN threads ORDER BY id"):
            yield from self._thread(row)
        yield from self._messages()
        yield from self._log()
        for noun, table in (
            ("posts", "post"),
            ("comments", "comment"),
            ("messages", "private_message"),
        ):
            self.audiences[noun, "left out"] = self.dump.counts[table] - sum(
                n for (each, _), n in self.audiences.items() if each == noun
            )
        redirect = partial(Found, 0)
        yield from (redirect(records.Redirect(path, to)) for path, to in PAGES.items())
        yield from (
            redirect(records.Redirect(f"/feeds/{each}/*.xml", same_as=f"/{each}/$1", feed=True))
            for each in "cu"
        )
        yield redirect(records.Redirect("/post/<number>/<number>", same_as="/comment/$2"))
        yield from self.media.found()


def source_of(dump: Dump, name: str, pictures: Path | None, is_rehearsal: bool) -> Source:
    dump.require(tables.TABLES, "Lemmy")
    tables.merge_versions(dump)
    instance = Instance(dump, pictures, is_rehearsal)
    return Source(
        name or "lemmy",
        instance.found(),
        is_complete=True,
        tables=dump.comparison(BROUGHT, NOT_BROUGHT),
        is_members_only=bool(instance.site["private_instance"]),
        sign_up=SIGN_UP.get(instance.site["registration_mode"], "closed"),
        has_gaps=True,
        audiences=instance.audiences,
    )
