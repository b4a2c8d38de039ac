"""Reads what other servers send. Any value may be missing, a list, an id or a whole object."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import orjson
from django.utils.translation import gettext as _
from slugify import slugify

from yolonews.core.errors import Invalid

from .addresses import PUBLIC, host_of, is_address, same_origin

CONTENT_TYPE = "application/activity+json"
CONTEXT = [
    "https://www.w3.org/ns/activitystreams",
    "https://w3id.org/security/v1",
    {
        "toot": "http://joinmastodon.org/ns#",
        "lemmy": "https://join-lemmy.org/ns#",
        "pt": "https://joinpeertube.org/ns#",
        "sc": "http://schema.org/",
        "featured": {"@id": "toot:featured", "@type": "@id"},
        "discoverable": "toot:discoverable",
        "votersCount": "toot:votersCount",
        "Hashtag": "as:Hashtag",
        "sensitive": "as:sensitive",
        "commentsEnabled": "pt:commentsEnabled",
        "language": "sc:inLanguage",
        "identifier": "sc:identifier",
        "Lock": "lemmy:Lock",
        "stickied": "lemmy:stickied",
        "removeData": "lemmy:removeData",
        "postingRestrictedToMods": "lemmy:postingRestrictedToMods",
    },
]
MAX_SIZE = 1024 * 1024
MAX_VALUES = 100  # of one property
MAX_ACTOR_ID = 300
MAX_KEY_LENGTH = 2000
ACTOR_TYPES = ("Person", "Service", "Application", "Organization", "Group")
ITEM_TYPES = ("Note", "Page", "Article", "Question", "Video", "Image", "Audio", "Event")


class Malformed(Invalid):
    def __init__(self) -> None:
        super().__init__(_("That isn't an ActivityPub document that this site can read."))


class Document:
    def __init__(self, value: object) -> None:
        self.fields: dict[str, Any] = value if isinstance(value, dict) else {"id": value}

    @classmethod
    def parse(cls, content: bytes) -> Document:
        try:
            value = orjson.loads(content)
            orjson.dumps([[value]])  # it takes less nesting than it reads
        except (orjson.JSONDecodeError, orjson.JSONEncodeError):
            raise Malformed from None
        if not isinstance(value, dict):
            raise Malformed
        return cls(value)

    def _values(self, name: str) -> list[Any]:
        value = self.fields.get(name)
        return value[:MAX_VALUES] if isinstance(value, list) else [] if value is None else [value]

    def all(self, name: str) -> list[Document]:
        return list(map(Document, self._values(name)))

    def first(self, name: str) -> Document:
        return Document(next(iter(self._values(name)), None))

    def text(self, name: str) -> str:
        return next((value for value in self._values(name) if isinstance(value, str)), "")

    def addresses(self, *names: str) -> list[str]:
        return [each.link for name in names for each in self.all(name) if each.link]

    def address(self, name: str) -> str:
        return next(iter(self.addresses(name)), "")

    def time(self, name: str) -> float:
        try:
            moment = datetime.fromisoformat(self.text(name))
            return max(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp(), 0)
        except (ValueError, OverflowError):
            return 0

    @property
    def id(self) -> str:
        return str(self.fields["id"]) if is_address(self.fields.get("id")) else ""

    @property
    def link(self) -> str:
        """Where it leads, as a Link, or else its id."""
        return self.text("href") if is_address(self.text("href")) else self.id

    @property
    def type(self) -> str:
        return self.text("type")

    @property
    def actor(self) -> str:
        actors = self.all("actor")
        return actors[0].id if len(actors) == 1 else ""

    @property
    def object(self) -> Document:
        return self.first("object")

    @property
    def is_public(self) -> bool:
        return any(
            each.fields.get("id") in (PUBLIC, "as:Public", "Public")
            for each in self.all("to") + self.all("cc")
        )

    @property
    def markdown(self) -> str:
        source = self.first("source")
        if source.text("mediaType").startswith("text/markdown"):
            return source.text("content")
        return self.text("content") if self.text("mediaType") == "text/markdown" else ""


@dataclass(frozen=True)
class RemoteActor:
    id: str
    is_group: bool
    name: str  # as `name@host`
    inbox: str  # the host's shared one, if it has one
    keys: dict[str, str]  # PEM, by id
    about: str  # HTML
    outbox: str
    featured: str

    @classmethod
    def read(cls, document: Document) -> RemoteActor:
        def its_own(*addresses: str) -> str:
            return next((each for each in addresses if same_origin(each, document.id)), "")

        inbox = its_own(
            document.first("endpoints").address("sharedInbox"), document.address("inbox")
        )
        if (
            document.type not in ACTOR_TYPES
            or not inbox
            or max(len(document.id), len(inbox)) > MAX_ACTOR_ID
        ):
            raise Malformed
        name = document.text("preferredUsername")[:200]
        if not re.fullmatch(r"[\w.-]{1,50}", name, re.ASCII):
            name = slugify(name, max_length=50) or "someone"
        keys = {
            key.id: key.text("publicKeyPem")[:MAX_KEY_LENGTH]
            for key in document.all("publicKey")[:5]
            if its_own(key.id) and key.address("owner") in ("", document.id)
        }
        return cls(
            document.id,
            document.type == "Group",
            f"{name}@{host_of(document.id)}",
            inbox,
            keys,
            document.text("summary")[:2000],
            its_own(document.address("outbox")),
            its_own(document.address("featured")),
        )


@dataclass(frozen=True)
class RemoteItem:
    document: Document
    author: str

    @classmethod
    def read(cls, document: Document) -> RemoteItem:
        """Some programs name its group beside its author."""
        authors = [each.id for each in document.all("attributedTo") if each.type != "Group"]
        if (
            document.type not in ITEM_TYPES
            or not authors
            or not same_origin(authors[0], document.id)
        ):
            raise Malformed
        return cls(document, authors[0])

    @property
    def id(self) -> str:
        return self.document.id

    @property
    def parent(self) -> str:
        return self.document.address("inReplyTo")

    @property
    def mentioned(self) -> list[str]:
        return [tag.link for tag in self.document.all("tag") if tag.type == "Mention" and tag.link]

    @property
    def addressees(self) -> list[str]:
        """Among which its group is."""
        named = self.document.addresses("audience", "to", "cc", "attributedTo") + self.mentioned
        return list(dict.fromkeys(named))

    @property
    def page(self) -> str:
        """Where people read it, if that isn't at its id."""
        url = self.document.address("url")
        return url if url != self.id and same_origin(url, self.id) else ""

    @property
    def language(self) -> str:
        named = self.document.first("language").text("identifier")
        return named or next(iter(self.document.first("contentMap").fields.keys() - {"id"}), "")
