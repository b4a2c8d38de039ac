from django.conf import settings

from accounts.follows.models import Follow
from accounts.invitations.models import Invitation
from accounts.models import Role, User
from accounts.standing.models import EFFECTS
from posts.images.models import Image
from posts.newsroom.models import Revision
from posts.traces.models import Trace
from yolonews.core import audit
from yolonews.core.http import number_in
from yolonews.core.manager import Manager, once
from yolonews.core.paging import FIRST_PAGE, MAX_LIMIT, Page, Window
from yolonews.core.scripts import Script
from yolonews.core.validation import (
    Unacceptable,
    checked_reason,
    clean_choice,
    clean_text,
    validated,
)

from ..reports.models import Case
from . import keys
from .models import Dossier

IMPOSE = Script("moderation/sanctions/impose")
LIFT = Script("moderation/sanctions/lift")
NOTE = Script("moderation/sanctions/note")
CLEAR_PROFILE = Script("moderation/sanctions/clear_profile")
START_PURGE = Script("moderation/sanctions/start_purge")
PURGE = Script("moderation/sanctions/purge")


def _clean_days(days: int | str | None, kind: str) -> int | None:
    if days in (None, "") and kind == "ban":
        return None
    if not 1 <= number_in(str(days)) <= settings.MAX_SANCTION_DAYS:
        raise Unacceptable(f"A {kind} lasts 1 to {settings.MAX_SANCTION_DAYS:,} days.")
    return number_in(str(days))


class DossierManager(Manager[Dossier]):
    def get(self, moderator: User, username: str) -> Dossier:
        moderator.require(Role.MODERATOR)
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
        moderator.require(Role.MODERATOR)
        return audit.newest(window, user.id)

    def sanctioned(self, moderator: User, window: Window = FIRST_PAGE) -> Page[User]:
        moderator.require(Role.MODERATOR)
        ids = self.page_of_ids(keys.sanctioned(), window)
        return Page(User.objects.fetch_many(ids), ids.next)

    def newcomers(self, moderator: User, count: int) -> list[User]:
        moderator.require(Role.MODERATOR)
        last_id = User.objects.count()
        return User.objects.fetch_many(range(last_id, max(last_id - count, 0), -1))

    def impose(
        self,
        moderator: User,
        user: User,
        kind: str,
        days: int | str | None = None,
        reason: str = "",
    ) -> None:
        moderator.require(Role.MODERATOR)
        validated("kind", clean_choice, kind, "sanction", EFFECTS)
        length = validated("days", _clean_days, days, kind)
        IMPOSE(
            actor=moderator.id,
            user=user.id,
            kind=kind,
            days=length,
            reason=checked_reason(reason, required=True),
        )

    def lift(self, moderator: User, user: User, kind: str, reason: str = "") -> None:
        moderator.require(Role.MODERATOR)
        validated("kind", clean_choice, kind, "sanction", EFFECTS)
        LIFT(actor=moderator.id, user=user.id, kind=kind, reason=checked_reason(reason))

    def note(self, moderator: User, user: User, text: str, *, idempotency_key: str = "") -> None:
        moderator.require(Role.MODERATOR)
        text = validated("text", clean_text, text, "note", settings.MAX_NOTE_LENGTH)
        NOTE(
            actor=moderator.id,
            user=user.id,
            text=text,
            once=once(idempotency_key, moderator.id, "note", user.id),
        )

    def clear_profile(self, moderator: User, user: User, reason: str = "") -> None:
        moderator.require(Role.MODERATOR)
        CLEAR_PROFILE(actor=moderator.id, user=user.id, reason=checked_reason(reason))

    def start_purge(self, moderator: User, user: User, reason: str) -> None:
        moderator.require(Role.MODERATOR)
        START_PURGE(actor=moderator.id, user=user.id, reason=checked_reason(reason, required=True))

    def purge(self, user_id: int, moderator_name: str = "") -> None:
        """Each step can be repeated, so a purge that was cut short just starts again."""
        if not self.redis.sismember(keys.purges(), user_id):
            return
        for items in Trace.objects.items(user_id):
            PURGE(user=user_id, items=items)
        Trace.objects.withdraw_votes(user_id)
        for channel in Trace.objects.channels():
            PURGE(user=user_id, channel=channel)
        Case.objects.withdraw_reports(user_id)
        spammer = User.objects.get(user_id)
        Follow.objects.sever(spammer)
        Revision.objects.revert_all_by(spammer, moderator_name or spammer.username)
        Image.objects.block_all_by(spammer)
        self.redis.srem(keys.purges(), user_id)
