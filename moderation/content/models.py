from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from django.utils.translation import gettext as _

from accounts.models import SectionRole, User
from posts.models import Post
from posts.newsroom import keys as newsroom_keys
from posts.sections.models import STEPS_IN_A_REQUEST, Section
from posts.tags.models import Tag
from posts.validation import checked_content
from yolonews.core.caching import Topic
from yolonews.core.store.manager import Manager, batches
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import checked_reason, clean_choice, validated

from ..targets import CONTENT_KINDS, Target, checked_explanation


class Content:
    """What staff do to posts, comments and messages."""

    objects: ClassVar[ContentManager]


READ = Script("moderation/content/read")
SET_REMOVED = Script("moderation/content/set_removed", changes=[Topic.POSTS])
EDIT_POST = Script("moderation/content/edit_post", changes=[Topic.POSTS])
MOVE = Script("moderation/content/move", changes=[Topic.POSTS, Topic.SITE])
SET_LOCKED = Script("moderation/content/set_locked", changes=[Topic.POSTS])
SET_HEADLINE = Script("moderation/content/set_headline", changes=[Topic.SITE])
REMOVE_DRAFTS = Script("moderation/content/remove_drafts")


class ContentManager(Manager[Content]):
    def get(self, moderator: User, kind: str, item_id: int) -> Target:
        moderator.require(SectionRole.MODERATOR)
        return Target.from_record(kind, READ(actor=moderator.id, kind=kind, id=item_id))

    def set_removed(
        self,
        moderator: User,
        kind: str,
        item_id: int,
        removed: bool,
        reason: str = "",
        explanation: str = "",
        keep_comments: bool = False,
        seen: str = "",
    ) -> bool:
        """A post's thread is hidden with it, unless `keep_comments`. False if it was so already."""
        moderator.require(SectionRole.MODERATOR)
        validated("kind", clean_choice, kind, _("kind"), CONTENT_KINDS)
        is_changed = SET_REMOVED(
            actor=moderator.id,
            kind=kind,
            id=item_id,
            removed=removed,
            keep_comments=keep_comments,
            seen=seen or None,
            explanation=checked_explanation(explanation),
            reason=checked_reason(reason),
        )
        return is_changed is not False

    def edit_post(
        self,
        moderator: User,
        post_id: int,
        title: str | None = None,
        url: str | None = None,
        tags: str | Iterable[str] | None = None,
        reason: str = "",
        section: str | None = None,
    ) -> Target:
        """An empty `section` moves it out of any."""
        post = self.get(moderator, "post", post_id).item
        assert isinstance(post, Post)
        fields = checked_content(title, url, tags=tags, earlier_url=post.url)["fields"]
        if "tags" in fields:
            fields["tags"] = " ".join(
                Tag.objects.allowed(fields["tags"].split(), moderator, post.tags)
            )
        reason, chosen = checked_reason(reason), Section.objects.chosen(section or "", moderator)
        is_moved = section is not None and chosen != post.section
        if is_moved:
            moderator.require_moderator()
        if fields or section is None:
            EDIT_POST(actor=moderator.id, id=post_id, fields=fields, reason=reason)
        if is_moved:
            MOVE(actor=moderator.id, id=post_id, section=chosen and chosen.id, reason=reason)
            Section.objects.settle(STEPS_IN_A_REQUEST)
        return self.get(moderator, "post", post_id)

    def set_locked(self, moderator: User, post_id: int, locked: bool, reason: str = "") -> None:
        moderator.require(SectionRole.MODERATOR)
        SET_LOCKED(actor=moderator.id, id=post_id, locked=locked, reason=checked_reason(reason))

    def set_headline(self, moderator: User, post_id: int, featured: bool, reason: str = "") -> None:
        moderator.require_moderator()
        SET_HEADLINE(
            actor=moderator.id, id=post_id, featured=featured, reason=checked_reason(reason)
        )

    def remove_drafts_of_removed_diaries(self) -> None:
        for names in batches(
            self.redis.scan_iter(newsroom_keys.converted_from("*"), count=2000), 100
        ):
            REMOVE_DRAFTS(diaries=list(filter(None, self.redis.mget(names))))


Content.objects = ContentManager()
