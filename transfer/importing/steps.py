"""Turns each record into the arguments of the script that stores it.

The site's limits on length don't apply: what a community wrote is kept whole.
"""

import re
from base64 import b32decode
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import singledispatchmethod
from itertools import chain
from math import inf
from typing import Any, NamedTuple

import orjson
from django.conf import settings
from django.contrib.auth.hashers import identify_hasher
from msgspec.structs import asdict

from accounts import avatars
from accounts.validation import REMOTE_NAME, USERNAME, clean_email
from gateways.redirects.models import as_stored, clean_old_path, clean_target
from posts.sections.models import MAX_DESCRIPTION_LENGTH, SWITCHES
from posts.validation import clean_tags, title_fields, url_fields
from yolonews.core import clock
from yolonews.core.http.paths import path_to
from yolonews.core.languages.codes import clean_language
from yolonews.core.store import keyspace
from yolonews.core.store.manager import digest
from yolonews.core.text import links, markup
from yolonews.core.text.validation import Unacceptable, clean_line, clean_text, shortened

from .. import records, stored_keys
from ..sources.entries import NOBODY, username_for
from ..sources.source import Source

BCRYPT = re.compile(r"\$2[aby]\$\d\d\$[./A-Za-z0-9]{53}")
MAY_REFER = re.compile(r"(?<![\w/])[@~][\w-]|!\[")
# The extra fields that hold no ids and need no `stored` record, and so suit any site.
SELF_CONTAINED = frozenset(
    "theme language browserLanguage timeZone contentLanguages messagesFrom avatar bot mentions headStart "  # noqa: SIM905
    "byAuthor locked official slug slowSeconds state heldFor neverShown totpStep clearedAvatar".split()
)
SECTION_EXTRA = re.compile(
    r"(title|description|rules):[\w-]+$|(from_tag|local|remote_votes|mirror_\w+)$"
)
COMMANDS = {"string": "SET", "hash": "HSET", "set": "SADD", "sorted set": "ZADD", "list": "RPUSH"}
MAX_STORED_ENTRIES = 1000
YEAR_2100 = "4102444800"  # for a block or a bar, which must have an end


class Step(NamedTuple):
    type: str
    key: str  # what it is known by in its source
    order: float  # among those of its type
    arguments: dict[str, Any]
    needs: str = ""  # the key of what it belongs to


def unix_time(time: float | datetime | None) -> float:
    if isinstance(time, datetime):
        time = time.replace(tzinfo=time.tzinfo or UTC).timestamp()
    return clock.now() if time is None else time


def _stamp(time: float | datetime | None) -> str:
    """As scripts store a time."""
    seconds = unix_time(time)
    if not 0 < seconds < clock.now() + clock.DAY:
        raise Unacceptable("Its time is before 1970 or in the future. Unix times are in seconds.")
    return f"{seconds:.4f}"


def _end_of(ban: records.Ban, at_the_latest: str = "inf") -> str:
    ends = unix_time(ban.until) if ban.until else inf
    return f"{ends:.4f}" if ends < clock.now() + 50 * 365 * clock.DAY else at_the_latest


def _flag(value: bool) -> str:
    return "1" if value else "0"


def _line(text: str) -> str:
    return clean_line(text, "text", len(text), required=False)


def _text(text: str) -> str:
    return clean_text(text, "text", len(text), required=False)


def _known_as(record: Any) -> dict[str, Any]:
    """Its old addresses, and who it is in the fediverse."""
    actor = getattr(record, "actor", None)
    return {
        "addresses": list(map(as_stored, record.addresses)) or None,
        "identity": actor and asdict(actor),
    }


class Planner:
    """`remarks` gathers what had to be changed in the record at hand."""

    def __init__(self, source: Source, keeps_ids: bool) -> None:
        self.source, self.keeps_ids = source, keeps_ids
        self.remarks: list[str] = []
        self.needs_nobody = False  # the account for what has no author

    def key(self, kind: str, record_id: records.Id) -> str:
        return str(record_id) if self.source.is_loose else f"{kind} {record_id}"

    def _member(self, member_id: records.Id | None) -> str:
        self.needs_nobody |= member_id is None
        return NOBODY if member_id is None else str(member_id)

    def _or_else(self, remark: str, clean: Callable[[Any], Any], value: Any) -> Any:
        try:
            return clean(value)
        except ValueError:
            self.remarks.append(remark)
            return ""

    def _extra(self, extra: dict[str, str]) -> dict[str, str]:
        return {name: v for name, v in extra.items() if self.keeps_ids or name in SELF_CONTAINED}

    def _own_id(self, record_id: records.Id) -> int | None:
        return record_id if self.keeps_ids and isinstance(record_id, int) else None

    def _references(self, text: str, extra: dict[str, str]) -> dict[str, Any]:
        """Parsing is the slowest part of an import, and most texts have nothing to find."""
        # Who may see an upload goes by its texts, so none may be missed.
        uploads = links.UPLOAD_PATH.findall(text) if "/uploads/" in text else []
        try:
            found = markup.inspect(text) if MAY_REFER.search(text) else None
        except Unacceptable:
            found = None
        if found is None:
            return {"images": uploads} if uploads else {}
        is_settled = self.source.is_loose or self.keeps_ids or "mentions" in extra
        return {
            "images": list(dict.fromkeys(found.images + uploads)),
            "names": None if is_settled else found.names,
        }

    @singledispatchmethod
    def steps(self, record: records.Record) -> Iterator[Step]:
        raise Unacceptable("Only the first line is of the type `community`.")

    def _password(self, password: str) -> str:
        if BCRYPT.fullmatch(password):
            return f"bcrypt${password}"
        if password and not password.startswith("!"):
            identify_hasher(password)
        return password

    @steps.register
    def _(self, member: records.Member) -> Iterator[Step]:
        if not self.keeps_ids and "application" in member.extra:
            raise Unacceptable("An application that waits can only go into an empty site.")
        for sanction in ("block", "plonk"):
            if not self.keeps_ids and float(member.extra.get(f"{sanction}Ends", 0)) > clock.now():
                self.remarks.append(
                    f"The {sanction} of {member.name!r} only comes into an empty site. Impose it again."
                )
        name = (
            member.name
            if (REMOTE_NAME if member.locked else USERNAME).fullmatch(member.name)
            else username_for(member.name)
        )
        no_password = "The password's hash is of an unknown kind, so they must reset it."
        password = self._or_else(no_password, self._password, member.password)
        secret = member.totp_secret.replace(" ", "").rstrip("=").upper()
        no_secret = "The two-factor secret can't be read, so the password is left out too."
        if secret and not self._or_else(no_secret, b32decode, secret + "=" * (-len(secret) % 8)):
            password = secret = ""
        email = self._or_else(
            "The email address is not valid, and is left out.", clean_email, member.email
        )
        ban, about = member.ban, _text(member.about)
        fields = {
            "username": name,
            "password": password or "!",
            "totp": secret,
            "email": email,
            "about": about,
            "role": member.role,
            "mail": "moderation" if member.mail is None else " ".join(member.mail),
            "banEnds": _end_of(ban) if ban else "",
            "banReason": _line(ban.reason) if ban else "",
            "formerFeedToken": member.feed_token,
            "noInvites": "" if member.may_invite else "1",
            "avatar": member.avatar or member.extra.get("avatar", ""),
            "silenced": member.extra.get("silenced")
            or (_end_of(member.silenced, YEAR_2100) if member.silenced else ""),
        }
        arguments = {
            "member": str(member.id),
            "given_name": member.name[:100],
            "own_id": self._own_id(member.id),
            "time": _stamp(member.joined),
            "has_time": member.joined is not None,
            "fields": fields,
            "extra": self._extra(member.extra),
            "karma": member.karma,
            "silence_reason": member.silenced and _line(member.silenced.reason),
            **_known_as(member),
            "confirmed": member.email_confirmed,
            "closed": member.closed,
            "locked": member.locked,
            # A name that had to be changed, or made up, is no present member's.
            "may_attach": name == member.name and name != NOBODY,
            "gravatar": None if "clearedAvatar" in member.extra else avatars.gravatar(email),
            **self._references(about, member.extra),
        }
        yield Step("member", f"member {member.id}", unix_time(member.joined), arguments)
        # Once all are here, since an inviter or a name in the text may come later in the file.
        if member.invited_by is not None or arguments.get("names") or member.former_names:
            inviter = None if member.invited_by is None else str(member.invited_by)
            links_to_others = {
                "member": str(member.id),
                "inviter": inviter,
                "former_names": [n for n in member.former_names if USERNAME.fullmatch(n)],
                "about": about,
                "names": arguments.get("names"),
            }
            yield Step("relations", f"relations {member.id}", 0, links_to_others)

    @steps.register
    def _(self, tag: records.Tag) -> Iterator[Step]:
        name, *synonyms = ((clean_tags([each]) or [""])[0] for each in (tag.name, *tag.synonyms))
        if not name or " " in tag.name.strip():
            raise Unacceptable("A tag's name is one word.")
        details = {
            "description": _line(tag.description),
            "category": _line(tag.category),
            "staff_only": tag.staff_only,
            "not_for_newcomers": tag.not_for_newcomers,
            "retired": tag.retired,
            **({"is_media": True} if tag.is_media else {}),
            **({} if tag.hotness_mod is None else {"hotness_mod": tag.hotness_mod}),
        }
        fields = {"details": orjson.dumps(details).decode(), "weight": str(tag.rank_weight)}
        yield Step("tag", f"tag {name}", 0, {"name": name, "fields": fields, "synonyms": synonyms})

    @steps.register
    def _(self, section: records.Section) -> Iterator[Step]:
        name = re.sub(r"[^a-z0-9_-]+", "-", section.name.lower())[: settings.MAX_USERNAME_LENGTH]
        fields = {
            "name": name if name.strip("-")[1:] else f"section-{digest(str(section.id))[:4]}",
            "title": _line(section.title or section.name),
            "description": shortened(_line(section.description), MAX_DESCRIPTION_LENGTH),
            "icon": _line(section.icon),
            "rules": _text(section.rules),
            "visibility": section.visibility,
        }
        arguments = {
            "own_id": self._own_id(section.id),
            "fields": fields | {name: "1" * getattr(section, name) for name in SWITCHES},
            "extra": {
                name: text for name, text in section.extra.items() if SECTION_EXTRA.match(name)
            },
            "members": list(map(str, section.members)),
            "moderators": list(map(str, section.moderators)),
            "former_names": [name.lower() for name in section.former_names],
            "given_name": section.name[:100],
            "bars": {
                str(bar.member): {
                    "ends": float(_end_of(bar, YEAR_2100)),
                    "reason": _line(bar.reason),
                }
                for bar in section.bars
            },
            **_known_as(section),
        }
        yield Step("section", f"section {section.id}", 0, arguments)

    def _votes(self, item: records.Item, is_post: bool) -> list[tuple[str, int, str, str]]:
        """Each has the member, the value, the time and the entry for their ledger."""
        author, by_member = self._member(item.author), {}
        own = [records.Vote(author)] if is_post and item.votes is None else []
        for vote in item.votes or own:
            member, time = str(vote.member), float(_stamp(vote.time or item.time))
            karma = (member != author) * vote.value if vote.karma is None else vote.karma
            entry = f"{vote.value} {karma} {int(time // clock.DAY)} {vote.mark}".rstrip()
            by_member[member] = (member, vote.value, f"{time:.4f}", entry)
        if not is_post:
            by_member.pop(author, None)  # here nobody votes on their own comment
        return list(by_member.values())

    def _item(self, item: records.Item, text: str, **fields: str) -> dict[str, Any]:
        flags = {"deleted": _flag(item.deleted), "removed": _flag(item.removed)}
        return {
            "own_id": self._own_id(item.id),
            "author": self._member(item.author),
            "time": _stamp(item.time),
            "has_time": item.time is not None,
            "edited": item.edited and _stamp(item.edited),
            "fields": fields | flags | {"text": text},
            "extra": self._extra(item.extra)
            | ({"federatedId": item.federated_id} if item.federated_id else {}),
            **_known_as(item),
            "score": item.score,
            "votes": self._votes(item, isinstance(item, records.Post)),
            "short_id": item.short_id or None,
            **self._references(text, item.extra),
        }

    @steps.register
    def _(self, post: records.Post) -> Iterator[Step]:
        if post.extra.get("state", "published") != "published" and not self.keeps_ids:
            raise Unacceptable("What is not published can only go into an empty site.")
        text, title, kind = _text(post.text), _line(post.title), post.kind
        if not (title or post.deleted or post.removed):
            raise Unacceptable("The title can't be empty.")
        bad_link = "The link is no web address that this site takes, so it is put in the text."
        if not (url := self._or_else(bad_link, links.clean_url, post.url)) and post.url.strip():
            text = f"    {_line(post.url)}\n\n{text}".rstrip()
        if kind == "news" and not self.keeps_ids:
            self.remarks.append(
                "An article keeps its history only in an empty site, and becomes a diary."
            )
            kind = None
        tags = (
            self._or_else(
                f"The tag {tag[:40]!r} can't be used here.", clean_tags, ["-".join(tag.split())]
            )
            for tag in post.tags
        )
        arguments = self._item(
            post,
            text,
            **title_fields(title) | url_fields(url),
            tags=" ".join(dict.fromkeys(chain(*tags))),
            language=post.language
            and self._or_else("The language is unknown.", clean_language, post.language),
            kind=kind if kind in ("news", "poll") else "link" if url else "diary",
            threadRemoved=_flag(post.comments_hidden),
        )
        if post.locked is not None:
            arguments["fields"]["locked"] = _flag(post.locked)
        arguments["pinned"] = post.pinned
        section = "" if post.section is None else f"section {post.section}"
        arguments["section"] = section or None
        yield Step("post", self.key("post", post.id), unix_time(post.time), arguments, section)

    @steps.register
    def _(self, comment: records.Comment) -> Iterator[Step]:
        if comment.parent is not None:
            parent = self.key("comment", comment.parent)
        elif comment.post is not None:
            parent = self.key("post", comment.post)
        else:
            raise Unacceptable("It has neither `post` nor `parent`.")
        arguments = self._item(comment, _text(comment.text)) | {"parent": parent}
        if self.source.has_gaps and comment.post is not None:
            parent = arguments["post"] = self.key("post", comment.post)
        yield Step(
            "comment", self.key("comment", comment.id), unix_time(comment.time), arguments, parent
        )

    @steps.register
    def _(self, answer: records.Answer) -> Iterator[Step]:
        arguments = {
            "own_id": self._own_id(answer.id),
            "parent": (poll := self.key("post", answer.poll)),
            "text": _line(answer.text),
            "votes": answer.votes,
            "voters": list(map(str, answer.voters)),
        }
        yield Step("answer", self.key("answer", answer.id), answer.position, arguments, poll)

    @steps.register
    def _(self, merge: records.Merge) -> Iterator[Step]:
        post, main = self.key("post", merge.post), self.key("post", merge.into)
        yield Step("merge", f"merge {merge.post}", 0, {"post": post, "parent": main}, main)

    @steps.register
    def _(self, lists: records.Lists) -> Iterator[Step]:
        def dated(name: str, kind: str, entries: list[Any]) -> Iterator[tuple[str, str, str]]:
            for entry in entries:
                entry_id, time = entry if isinstance(entry, tuple) else (entry, None)
                yield name, self.key(kind, entry_id) if kind else str(entry_id), _stamp(time)

        if len(lists.hidden_posts) > (limit := settings.MAX_HIDDEN):
            self.remarks.append(
                f"Only the newest {limit} hidden posts stay hidden (YOLONEWS_MAX_HIDDEN)."
            )
        entries = [
            *dated("saved_posts", "post", lists.saved_posts),
            *dated("saved_comments", "comment", lists.saved_comments),
            *dated("hidden_posts", "post", lists.hidden_posts[-limit:]),
            *dated("follows", "", lists.follows),
            *dated("followed_tags", "", [tag.lower() for tag in lists.followed_tags]),
            *dated("followed_sections", "section", lists.followed_sections),
            *dated("muted_sections", "section", lists.muted_sections),
            *dated("mutes", "", [_line(mute).lower() for mute in lists.mutes]),
        ]
        arguments = {"member": str(lists.member), "entries": entries}
        yield Step("lists", f"lists {lists.member}", 0, arguments, f"member {lists.member}")

    @steps.register
    def _(self, talk: records.Conversation) -> Iterator[Step]:
        members = list(dict.fromkeys(map(str, talk.members)))
        if talk.with_staff and len(members) > 1:
            raise Unacceptable("A conversation with staff has one member.")
        if len(members) == 1 and not talk.with_staff:
            members.append(self._member(None))
        arguments = {
            "own_id": self._own_id(talk.id),
            "members": members,
            "with_staff": talk.with_staff,
            "subject": _line(talk.subject),
            "time": _stamp(talk.time),
            "closed": talk.closed,
            **_known_as(talk),
            "hidden_from": None if talk.hidden_from is None else str(talk.hidden_from),
            "extra": self._extra(talk.extra),
        }
        yield Step("conversation", f"conversation {talk.id}", 0, arguments)

    @steps.register
    def _(self, message: records.Message) -> Iterator[Step]:
        flags = {
            "asStaff": message.as_staff,
            "deleted": message.deleted,
            "removed": message.removed,
        }
        arguments = {
            "own_id": self._own_id(message.id),
            "parent": (conversation := f"conversation {message.conversation}"),
            "author": self._member(message.author),
            "time": _stamp(message.time),
            "fields": {"text": (text := _text(message.text))}
            | {n: "1" * v for n, v in flags.items()},
            "hidden_from": None if message.hidden_from is None else str(message.hidden_from),
            "extra": message.extra,
            "names": self._references(text, message.extra).get("names"),
            # In an export, a message may show a picture that is public elsewhere.
            "images": [] if self.source.stored_format else links.UPLOAD_PATH.findall(text),
        }
        yield Step(
            "message", f"message {message.id}", unix_time(message.time), arguments, conversation
        )

    @steps.register
    def _(self, entry: records.LogEntry) -> Iterator[Step]:
        if entry.private and entry.member is None:
            raise Unacceptable("A private entry needs its `member`.")
        kind, item_id = (
            ("post", entry.post) if entry.comment is None else ("comment", entry.comment)
        )
        arguments = {
            "own_id": str(entry.id).rpartition(" ")[2] if self.keeps_ids else None,
            "time": _stamp(entry.time),
            "actor": _line(entry.actor),
            "action": _line(entry.action),
            "subject": _line(entry.subject),
            "reason": _text(entry.reason),
            "member": None if entry.member is None else str(entry.member),
            "item": None if item_id is None else self.key(kind, item_id),
            "section": None if entry.section is None else f"section {entry.section}",
            "removal": entry.removal,
            "private": entry.private,
            "extra": entry.extra if self.keeps_ids else {},
        }
        yield Step(
            "log",
            f"log {entry.id}",
            0 if self.keeps_ids else unix_time(entry.time),
            arguments,
            "" if entry.member is None else f"member {entry.member}",
        )

    @steps.register
    def _(self, ban: records.BannedDomain) -> Iterator[Step]:
        domain = ban.domain if self.keeps_ids else links.clean_domain(ban.domain)
        arguments = {"name": domain, "reason": _line(ban.reason)}
        yield Step("banned_domain", f"banned_domain {domain}", 0, arguments)

    def _file(self, file: records.Upload | records.Attachment, **details: object) -> Step:
        arguments = {
            "member": self._member(None if file.member == NOBODY else file.member),
            "name": file.name,
            "path": path_to("upload", file.name),
            "details": orjson.dumps(
                {"size": file.size, **details, "time": float(_stamp(file.time))}
            ).decode(),
            **_known_as(file),
        }
        return Step(
            records.type_of(file), f"upload {file.name}", 0, arguments, f"member {file.member}"
        )

    @steps.register
    def _(self, upload: records.Upload) -> Iterator[Step]:
        yield self._file(upload, width=upload.width, height=upload.height)

    @steps.register
    def _(self, attachment: records.Attachment) -> Iterator[Step]:
        yield self._file(attachment, filename=_line(attachment.filename)[-200:] or "file")

    @steps.register
    def _(self, redirect: records.Redirect) -> Iterator[Step]:
        path = clean_old_path(redirect.path)
        target = (
            {"same_as": redirect.same_as, "feed": redirect.feed}
            if redirect.same_as
            else {"to": clean_target(redirect.to)}
        )
        yield Step(
            "redirect",
            f"redirect {path}",
            0,
            {"path": path, "target": orjson.dumps(target).decode()},
        )

    @steps.register
    def _(self, stored: records.Stored) -> Iterator[Step]:
        if not self.keeps_ids:
            raise Unacceptable(
                "Settings, boards and the other `stored` records can only go into an empty site."
            )
        known = keyspace.identify(stored.key)
        if not (known and stored_keys.is_exported(known[0])):
            raise Unacceptable(f"{stored.key[:60]!r} is not a key that an export holds.")
        kind, value = known[0].key.type, stored.value
        if isinstance(value, dict) and kind in ("hash", "sorted set"):
            values = [
                part for pair in value.items() for part in (pair if kind == "hash" else pair[::-1])
            ]
        elif isinstance(value, list) and kind in ("set", "list"):
            values = value
        elif isinstance(value, str) and kind == "string":
            values = [value]
        else:
            raise Unacceptable(f"{stored.key[:60]!r} must hold a {kind}.")
        if not 0 < len(values) <= 2 * MAX_STORED_ENTRIES:
            raise Unacceptable(f"A part has from 1 to {MAX_STORED_ENTRIES} entries.")
        arguments = {
            "command": COMMANDS[kind],
            "values": values,
            "digest": digest(repr(values if kind == "list" else sorted(values)))[:8],
            "expires": stored.expires and str(int(stored.expires * 1000)),
        }
        yield Step("stored", f"stored {stored.part} {stored.key}", stored.part, arguments)
