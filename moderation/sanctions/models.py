from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.invitations.models import Invitation
from accounts.models import User
from accounts.restrictions.models import EFFECTS
from posts import keys as post_keys
from posts.comments import keys as comment_keys
from posts.comments.models import Comment
from posts.holding import keys as holding_keys
from posts.models import Post
from posts.votes import keys as vote_keys
from yolonews.core import audit, member_data
from yolonews.core.caching import Topic
from yolonews.core.http import number_in
from yolonews.core.store.manager import Manager, once
from yolonews.core.store.paging import FIRST_PAGE, MAX_LIMIT, Page, Window
from yolonews.core.store.scripts import Script
from yolonews.core.text import formats
from yolonews.core.text.validation import (
    Unacceptable,
    checked_reason,
    clean_choice,
    clean_text,
    validated,
)

from ..log.models import PublicLog
from ..targets import checked_explanation
from . import keys


@dataclass(frozen=True)
class Dossier:
    """A user as staff see them."""

    objects: ClassVar[DossierManager]

    user: User
    invited_by: str | None
    invitees: tuple[str, ...]
    purging: bool


IMPOSE = Script("moderation/sanctions/impose")
LIFT = Script("moderation/sanctions/lift")
NOTE = Script("moderation/sanctions/note")
CLEAR_PROFILE = Script("moderation/sanctions/clear_profile", changes=[Topic.PEOPLE])
START_PURGE = Script("moderation/sanctions/start_purge", changes=[Topic.PEOPLE])


def _clean_days(days: int | str | None, kind: str) -> int | None:
    if days in (None, "") and kind == "ban":
        return None
    if not 1 <= number_in(str(days)) <= settings.MAX_SANCTION_DAYS:
        raise Unacceptable(
            _("It can last 1 to %(most)s days.")
            % {"most": formats.number(settings.MAX_SANCTION_DAYS)}
        )
    return number_in(str(days))


class DossierManager(Manager[Dossier]):
    def get(self, moderator: User, username: str) -> Dossier:
        moderator.require_moderator()
        user = User.objects.named(username)
        host = User.objects.fetch(user.invited_by)
        invitees = Invitation.objects.invitees(user, Window(limit=MAX_LIMIT))
        purging = bool(self.redis.sismember(keys.purges(), user.id))
        return Dossier(
            user, host.username if host else None, tuple(i.username for i in invitees), purging
        )

    def history(
        self, moderator: User, user: User, window: Window = FIRST_PAGE
    ) -> Page[audit.Entry]:
        moderator.require_moderator()
        return PublicLog.objects.read(moderator, window, user_id=user.id)

    def sanctioned(self, moderator: User, window: Window = FIRST_PAGE) -> Page[User]:
        moderator.require_moderator()
        ids = self.page_of_ids(keys.sanctioned(), window)
        return Page(User.objects.fetch_many(ids), ids.next)

    def activity(self, moderator: User, user: User) -> tuple[int, int, int]:
        """How many posts, comments and votes of theirs stand, or wait for approval."""
        moderator.require_moderator()
        pipeline = self.pipeline().zcard(post_keys.user_posts(user.id))
        pipeline.zcard(comment_keys.user_comments(user.id)).hlen(vote_keys.ledger(user.id))
        posts, comments, votes, unlisted = pipeline.zrange(
            post_keys.user_unlisted(user.id), -500, -1
        ).execute()
        held_posts = sum(
            post.held and post.is_visible_to(moderator)
            for post in Post.objects.fetch_many(map(int, unlisted))
        )
        held = self.redis.zrange(holding_keys.held_comments(user.id), 0, -1)
        posts_of_held = Comment.objects.posts_of(
            waiting := Comment.objects.fetch_many(map(int, held))
        )
        held_comments = sum(posts_of_held[c.post_id].is_visible_to(moderator) for c in waiting)
        # Each published post has its author's own vote.
        return posts + held_posts, comments + held_comments, max(votes - posts, 0)

    def newcomers(self, moderator: User, count: int) -> list[User]:
        moderator.require_moderator()
        return User.objects.newest(count)

    def impose(
        self,
        moderator: User,
        user: User,
        kind: str,
        days: int | str | None = None,
        reason: str = "",
        explanation: str = "",
    ) -> None:
        moderator.require_moderator()
        validated("kind", clean_choice, kind, _("sanction"), EFFECTS)
        length = validated("days", _clean_days, days, kind)
        IMPOSE(
            actor=moderator.id,
            user=user.id,
            kind=kind,
            days=length,
            explanation=checked_explanation(explanation),
            reason=checked_reason(reason, required=True),
        )

    def lift(self, moderator: User, user: User, kind: str, reason: str = "") -> None:
        moderator.require_moderator()
        validated("kind", clean_choice, kind, _("sanction"), EFFECTS)
        LIFT(actor=moderator.id, user=user.id, kind=kind, reason=checked_reason(reason))

    def note(self, moderator: User, user: User, text: str, *, idempotency_key: str = "") -> None:
        moderator.require_moderator()
        text = validated("text", clean_text, text, _("note"), settings.MAX_NOTE_LENGTH)
        NOTE(
            actor=moderator.id,
            user=user.id,
            text=text,
            once=once(idempotency_key, moderator.id, "note", user.id),
        )

    def clear_profile(self, moderator: User, user: User, reason: str = "") -> None:
        moderator.require_moderator()
        CLEAR_PROFILE(actor=moderator.id, user=user.id, reason=checked_reason(reason))

    def start_purge(self, moderator: User, user: User, reason: str) -> None:
        moderator.require_moderator()
        START_PURGE(actor=moderator.id, user=user.id, reason=checked_reason(reason, required=True))

    def purge(self, user_id: int, moderator_name: str = "") -> None:
        """Each step can be repeated, so a purge that was cut short just starts again."""
        if not self.redis.sismember(keys.purges(), user_id):
            return
        name = User.objects.get(user_id).username
        member_data.purge(member_data.Spammer(user_id, name, moderator_name or name))
        self.redis.srem(keys.purges(), user_id)


Dossier.objects = DossierManager()
