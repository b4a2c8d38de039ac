"""What can be reported or moderated, as staff see it: with any removed words, but no deleted ones."""

import re
from dataclasses import dataclass
from hashlib import sha1
from typing import Any

from django.conf import settings
from django.urls import register_converter
from django.urls.converters import StringConverter
from django.utils.translation import gettext as _
from markupsafe import Markup

from accounts.models import User
from accounts.writing import clean_writing
from boards.models import Board, Message
from notifications.conversations.models import PrivateMessage
from posts import visibility
from posts.comments.models import Comment
from posts.models import Post
from yolonews.core.errors import Invalid
from yolonews.core.http.paths import path_to
from yolonews.core.store.manager import Record
from yolonews.core.text.validation import shortened, validated

CONTENT_KINDS = ("post", "comment", "message")
KINDS = (*CONTENT_KINDS, "user", "private")  # staff see a private message only while it is reported
EXCERPT_LENGTH = 300
MOST_LOOKED_AT = 2000  # of a queue, for those entries that are a moderator's own
SEEN_FIELDS = ("title", "url", "tags", "text")


class KindConverter(StringConverter):
    regex = "|".join(KINDS)


class ContentKindConverter(StringConverter):
    regex = "|".join(CONTENT_KINDS)


register_converter(KindConverter, "kind")
register_converter(ContentKindConverter, "content")


def fingerprint(record: Record) -> str:
    """Of the words that a moderator is shown, so that a decision is on those and no others."""
    words = "\n".join(record.get(field, "") for field in SEEN_FIELDS)
    return sha1(words.encode(), usedforsecurity=False).hexdigest()[:20]


@dataclass(frozen=True)
class Target:
    kind: str
    item: Post | Comment | Message | User | PrivateMessage
    seen: str = ""  # of a post or comment

    @classmethod
    def from_record(cls, kind: str, record: Record) -> "Target":
        if kind in ("post", "comment"):
            model = Post if kind == "post" else Comment
            may_read = visibility.of_post(record).words <= visibility.STAFF
            return cls(kind, model.from_record(record, uncensored=may_read), fingerprint(record))
        models: dict[str, Any] = {"message": Message, "user": User, "private": PrivateMessage}
        return cls(kind, models[kind].from_record(record))

    @property
    def id(self) -> int:
        return self.item.id

    @property
    def author(self) -> str | None:
        return self.item.username if isinstance(self.item, User) else self.item.author

    @property
    def title(self) -> str:
        return self.item.title if isinstance(self.item, Post) else ""

    @property
    def url(self) -> str | None:
        return self.item.url if isinstance(self.item, Post) else None

    @property
    def text(self) -> str:
        return self.item.about if isinstance(self.item, User) else self.item.text

    @property
    def html(self) -> Markup:
        return self.item.about_html if isinstance(self.item, User) else self.item.html

    @property
    def excerpt(self) -> str:
        return shortened(self.text, EXCERPT_LENGTH)

    @property
    def removed(self) -> bool:
        return not isinstance(self.item, User) and self.item.removed

    @property
    def held(self) -> bool:
        return isinstance(self.item, Post | Comment) and self.item.held

    @property
    def path(self) -> str:
        return Board(self.item.channel).path if isinstance(self.item, Message) else self.item.path

    @property
    def desk_path(self) -> str:
        return (
            path_to("dossier", self.author)
            if self.kind in ("user", "private")
            else path_to("moderate_item", self.kind, self.id)
        )


def checked_explanation(text: str) -> str:
    """What a member is told in private, beside the public reason."""
    return validated(
        "explanation", clean_writing, text, _("explanation"), settings.MAX_COMMENT_LENGTH, False
    ).text


def post_at(typed: int | str, field: str, viewer: User) -> Post:
    """From its number, or the address of its page."""
    found = re.search(r"(?:^#?|/posts/)([0-9]{1,14})(?:$|[/?#])", str(typed).strip())
    post = Post.objects.fetch(int(found[1])) if found else None
    if not (post and post.access.page is visibility.EVERYONE and post.is_visible_to(viewer)):
        raise Invalid.of(**{field: _("Give the address or the number of a post on this site.")})
    return post
