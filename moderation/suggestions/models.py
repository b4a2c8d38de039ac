from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from django.utils.translation import gettext as _

from accounts.models import SectionRole, User
from posts.holding.screening import Typed, screen
from posts.models import Post
from posts.tags.models import Tag
from posts.validation import checked_content
from yolonews.core.caching import Topic
from yolonews.core.http import throttles
from yolonews.core.store import fsck
from yolonews.core.store.manager import Manager
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import checked_reason
from yolonews.core.wording import refusal

from ..targets import fingerprint
from . import keys


@dataclass(frozen=True)
class Suggestion:
    objects: ClassVar[SuggestionManager]

    field: str  # title or tags
    value: str
    user_ids: tuple[int, ...]  # of the members who agree


def fingerprint_of(leading: Iterable[Suggestion]) -> str:
    return fingerprint({each.field: each.value for each in leading})


SUGGEST = Script("moderation/suggestions/suggest", changes=[Topic.POSTS])
DECIDE = Script("moderation/suggestions/decide", changes=[Topic.POSTS])
fsck.register("moderation/suggestions/fsck")


class SuggestionManager(Manager[Suggestion]):
    def suggest(
        self,
        member: User,
        post_id: int,
        title: str | None = None,
        tags: str | Iterable[str] | None = None,
    ) -> bool:
        """Tells whether enough members now agree, so that it was applied."""
        post, fields = (
            Post.objects.get(post_id, member),
            checked_content(title, tags=tags)["fields"],
        )
        if "tags" in fields:
            names = Tag.objects.allowed(fields["tags"].split(), member, post.tags)
            fields["tags"] = " ".join(post.tags if set(names) == set(post.tags) else sorted(names))
        typed, earlier = " ".join(fields.values()), f"{post.title} {' '.join(post.tags)}"
        is_watched = screen(member, Typed(typed), [], "title", Typed(earlier))["is_watched"]
        throttles.spend("REPORT_RATE", _("Too many requests."), member.id)
        return bool(
            SUGGEST(actor=member.id, id=post.id, fields=fields, is_watched=is_watched)["applied"]
        )

    def leading(self, post_id: int) -> list[Suggestion]:
        """For each field, the value that most members want."""
        stored = self.redis.hgetall(keys.suggestions(post_id))
        members = defaultdict(list)
        for name, value in sorted(stored.items()):
            user_id, field = name.split()
            members[field, value].append(int(user_id))
        by_count = sorted(members.items(), key=lambda each: -len(each[1]))
        best = {
            field: Suggestion(field, value, tuple(ids))
            for (field, value), ids in reversed(by_count)
        }
        return sorted(best.values(), key=lambda each: each.field, reverse=True)

    def decide(
        self, moderator: User, post_id: int, accept: bool, reason: str = "", seen: str = ""
    ) -> None:
        moderator.require(SectionRole.MODERATOR)
        leading = self.leading(post_id)
        if seen and leading and seen != fingerprint_of(leading):
            raise refusal("changed_meanwhile")
        wanted = {each.field: each.value for each in leading}
        fields = (
            checked_content(wanted.get("title"), tags=wanted.get("tags"))["fields"]
            if accept
            else None
        )
        DECIDE(actor=moderator.id, id=post_id, fields=fields, reason=checked_reason(reason))


Suggestion.objects = SuggestionManager()
