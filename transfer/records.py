"""The community format: what `export` writes, and what every source becomes before it is stored.

The JSON Schema in each export is made from these classes. A field is never renamed or removed.
"""

from datetime import datetime
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

FORMAT = 1
NOBODY = "imported"  # the id of the account for what has no author
RECORDS_FILE, SCHEMA_FILE = "community.jsonl", "schema.json"

Id = int | str
Time = Annotated[
    float | datetime, Meta(description="A Unix time, or RFC 3339. Without an offset, in UTC.")
]
Dated = Annotated[Id | tuple[Id, Time], Meta(description="An id, or an id and a time.")]
Count = Annotated[int, Meta(ge=-(10**9), le=10**9)]
Markdown = Annotated[str, Meta(description="Markdown. @name and ~name link to members.")]
ShortId = Annotated[
    str, Meta(pattern=r"^\w{0,20}$", description="Makes /s/<it> or /c/<it> lead here.")
]
Extra = Annotated[
    dict[str, str],
    Meta(description="Other fields as YOLONews stores them. A converter leaves this out."),
]


Addresses = Annotated[
    list[Annotated[str, Meta(pattern="^/.", max_length=2000)]],
    Meta(description="Old paths that lead to it."),
]
FederatedId = Annotated[str, Meta(description="Its ActivityPub id.", max_length=2000)]


class Part(Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Record(Part, tag_field="type"):
    pass


class Community(Record, tag="community"):
    """The first line. The others may come in any order."""

    format: int
    source: Annotated[str, Meta(description="Ids are remembered under this name.", min_length=1)]
    complete: Annotated[
        bool, Meta(description="What an earlier import brought and this file lacks is deleted.")
    ] = False
    last_ids: Annotated[
        dict[Literal["members", "items", "messages", "sections"], int],
        Meta(description="With these, an empty site keeps the file's ids."),
    ] = {}
    stored_format: Annotated[
        int, Meta(ge=3, description="Of `extra` and `stored`. A converter leaves this out.")
    ] = 3
    members_only: Annotated[bool, Meta(description="The import closes the site to visitors.")] = (
        False
    )
    sign_up: Annotated[
        Literal["open", "invitation", "application", "closed"],
        Meta(description="It replaces only `open`."),
    ] = "open"


class Ban(Part):
    reason: str = ""
    until: Time | None = None


class Bar(Ban, kw_only=True):
    member: Id


class Actor(Part):
    """Who a member or a section is in the fediverse."""

    id: FederatedId
    public_key: str = ""
    private_key: str = ""
    inbox: str = ""
    followers: Annotated[dict[str, str], Meta(description="Remote ones: by id, the inbox.")] = {}


class Member(Record, tag="member"):
    """A closed account gets a meaningless name, and nobody can take its own. A locked one can be `name@host`."""

    id: Id
    name: str
    joined: Time | None = None
    email: str = ""
    email_confirmed: bool = True
    password: Annotated[str, Meta(description="A bcrypt hash, or one of Django's.")] = ""
    totp_secret: Annotated[str, Meta(description="Base32.")] = ""
    about: Markdown = ""
    karma: Count | None = None
    role: Literal["member", "editor", "moderator", "admin"] = "member"
    invited_by: Id | None = None
    closed: bool = False
    locked: Annotated[bool, Meta(description="Only a name, until `setpassword`.")] = False
    may_invite: bool = True
    ban: Ban | None = None
    former_names: list[str] = []
    mail: list[Literal["replies", "mentions", "messages", "moderation", "desk"]] | None = None
    feed_token: Annotated[str, Meta(description="SHA-256, in hex, of a feed's ?token=.")] = ""
    extra: Extra = {}
    avatar: Annotated[str, Meta(description="The path of an upload of theirs.")] = ""
    silenced: Annotated[Ban | None, Meta(description="They can sign in, but not write.")] = None
    addresses: Addresses = []
    actor: Actor | None = None


class Tag(Record, tag="tag"):
    name: str
    description: str = ""
    category: str = ""
    synonyms: list[str] = []
    rank_weight: Annotated[int, Meta(ge=-5, le=5)] = 0
    staff_only: bool = False
    not_for_newcomers: bool = False
    retired: bool = False
    is_media: bool = False
    hotness_mod: Annotated[float | None, Meta(description="Only for Lobsters' /tags.json.")] = None


class Section(Record, tag="section"):
    """Unless it says otherwise, it is private."""

    id: Id
    name: str
    title: str = ""
    description: str = ""
    icon: str = ""
    rules: Markdown = ""
    visibility: Literal["public", "members", "private"] = "private"
    listed: bool = False
    on_front: bool = True
    moderators_only: bool = False
    archived: bool = False
    members: list[Id] = []
    moderators: list[Id] = []
    former_names: list[str] = []
    extra: Extra = {}
    bars: list[Bar] = []
    addresses: Addresses = []
    actor: Actor | None = None


class Vote(Part):
    member: Id
    value: Literal[1, -1] = 1
    time: Time | None = None
    karma: Annotated[
        Count | None, Meta(description="What it gave the author; else its value. Not paid again.")
    ] = None
    mark: Literal["", "uncounted", "earned"] = ""


class Item(Record, kw_only=True):
    id: Id
    author: Id | None = None
    time: Time | None = None
    edited: Time | None = None
    text: Markdown = ""
    score: Annotated[Count | None, Meta(description="With the votes. Left out, their sum.")] = None
    votes: list[Vote] | None = None
    deleted: Annotated[bool, Meta(description="By its author.")] = False
    removed: Annotated[bool, Meta(description="By staff.")] = False
    short_id: ShortId = ""
    addresses: Addresses = []
    federated_id: FederatedId = ""
    extra: Extra = {}


class Post(Item, tag="post", kw_only=True):
    """Without `votes`, it has its author's."""

    title: str
    url: str = ""
    tags: list[str] = []
    language: str = ""
    kind: Literal["link", "diary", "news", "poll"] | None = None
    comments_hidden: Annotated[bool, Meta(description="Only staff see its thread.")] = False
    section: Id | None = None
    locked: bool | None = None
    pinned: Literal["", "site", "section"] | None = None


class Comment(Item, tag="comment", kw_only=True):
    """It needs its `post`, or the comment that is its `parent`."""

    post: Id | None = None
    parent: Id | None = None


class Answer(Record, tag="answer"):
    """Of a poll."""

    id: Id
    poll: Id
    text: str
    position: int = 0
    votes: Annotated[int, Meta(ge=0, description="Those of the voters included.")] = 0
    voters: list[Id] = []


class Merge(Record, tag="merge"):
    post: Id
    into: Id


class Lists(Record, tag="lists"):
    """What one member keeps."""

    member: Id
    saved_posts: list[Dated] = []
    saved_comments: list[Dated] = []
    hidden_posts: Annotated[list[Id], Meta(description="Oldest first.")] = []
    follows: list[Dated] = []
    followed_tags: list[str] = []
    followed_sections: list[Id] = []
    muted_sections: list[Id] = []
    mutes: list[Annotated[str, Meta(pattern="^(user|domain|tag|word|bots):.")]] = []


class Conversation(Record, tag="conversation"):
    """Among members, or between one member and staff, all of whom can then read it."""

    id: Id
    members: Annotated[list[Id], Meta(min_length=1, max_length=200)]
    subject: str = ""
    time: Time | None = None
    closed: bool = False
    hidden_from: Annotated[Id | None, Meta(description="The member who deleted it.")] = None
    extra: Extra = {}
    with_staff: bool = False
    addresses: Addresses = []


class Message(Record, tag="message"):
    id: Id
    conversation: Id
    author: Id | None = None
    time: Time | None = None
    text: Markdown = ""
    as_staff: bool = False
    deleted: bool = False
    removed: bool = False
    hidden_from: Annotated[Id | None, Meta(description="The member who deleted it.")] = None
    extra: Extra = {}


class LogEntry(Record, tag="log"):
    """Reads "<actor> <action> <subject>". A private one is a note about its `member`, for staff."""

    id: Id
    actor: Annotated[str, Meta(description="A name.")]
    time: Time | None = None
    action: str = ""
    subject: str = ""
    reason: str = ""
    member: Id | None = None
    post: Id | None = None
    comment: Id | None = None
    removal: Annotated[bool, Meta(description="It removed that post or comment.")] = False
    private: bool = False
    extra: Extra = {}
    section: Annotated[Id | None, Meta(description="Only those whom it admits see the entry.")] = (
        None
    )


class BannedDomain(Record, tag="banned_domain"):
    domain: str
    reason: str = ""


class Upload(Record, tag="upload"):
    """Its file is `uploads/<the name's first two letters>/<name>` in the zip."""

    member: Id
    name: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\.webp$")]
    size: int
    width: int
    height: int
    time: Time
    addresses: Addresses = []


class Attachment(Record, tag="attachment"):
    """Kept as an upload is, and served as a download. Texts link to `/uploads/<name>`."""

    member: Id
    name: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\.file$")]
    size: int
    filename: str
    time: Time
    addresses: Addresses = []


class Redirect(Record, tag="redirect"):
    """In `path`, `*` is any part and `<number>` a number. In the target, `$1` is the first of them."""

    path: str
    to: Annotated[str, Meta(description="A path of this site.")] = ""
    same_as: Annotated[str, Meta(description="Another old path, in place of `to`.")] = ""
    feed: Annotated[bool, Meta(description="To the feed of what `same_as` leads to.")] = False


class Stored(Record, tag="stored"):
    """All the rest, such as boards and settings, as docs/keyspace.md has it. Only for an empty site."""

    key: str
    value: str | list[str] | dict[str, str]
    part: int = 0
    expires: float | None = None


# In the order in which they are stored.
AnyRecord = (
    Community
    | Member
    | Tag
    | Section
    | Post
    | Answer
    | Comment
    | Merge
    | Lists
    | Conversation
    | Message
    | LogEntry
    | BannedDomain
    | Upload
    | Attachment
    | Redirect
    | Stored
)


def type_of(record: Record) -> str:
    return str(record.__struct_config__.tag)


def json_schema() -> dict[str, Any]:
    """Of one line."""
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A line of {RECORDS_FILE}",
        **msgspec.json.schema(AnyRecord),
    }
