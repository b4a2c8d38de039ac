from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from django.utils.translation import gettext as _

from accounts import keys as account_keys
from accounts.models import Role, SectionRole, User
from accounts.trust import keys as trust_keys
from notifications.conversations.models import Conversation
from notifications.mailings import letters
from posts.sections import keys as section_keys
from posts.sections.models import Section
from yolonews.core import clock, languages
from yolonews.core.background import queues
from yolonews.core.store.manager import Manager

from ..reports.models import Case
from ..waiting.models import Waiting
from . import keys

MAILED_AT_MOST_EVERY = 3600


@dataclass(frozen=True)
class Desk:
    """How much waits for a moderator."""

    objects: ClassVar[DeskManager]

    reports: int
    articles: int
    polls: int
    conversations: int
    others: int  # held posts and comments, applications, requests to join, and suggestions


class DeskManager(Manager[Desk]):
    def of(self, moderator: User) -> Desk:
        moderator.require(SectionRole.MODERATOR)
        conversations = applications = 0
        if moderator.is_staff:
            conversations = Conversation.objects.count_waiting(moderator)
            applications = self.redis.zcard(trust_keys.applications())
        counts = Waiting.objects.counts(moderator)
        articles, polls = counts.pop("article", 0), counts.pop("poll", 0)
        return Desk(
            Case.objects.count(moderator),
            articles,
            polls,
            conversations,
            counts.total() + applications,
        )

    def call_staff(self) -> None:
        """Queues a mail for each who has not been told of the latest work, nor mailed within the hour."""
        if not (arrived := float(self.redis.get(keys.work_arrived()) or 0)):
            return
        holders = [account_keys.role_holders(role) for role in (Role.ADMIN, Role.MODERATOR)]
        holders += (
            section_keys.section_moderators(s.id) for s in Section.objects.directory().sections
        )
        for user in User.objects.fetch_many(sorted(self.redis.sunion(holders))):
            if self._is_due(user, arrived):
                queues.mail.put("WorkWaits", arrived, user_id=user.id, arrived=arrived)

    def _is_due(self, user: User, arrived: float) -> bool:
        if not (user.has_a_desk and user.notice_email and "desk" in user.mail):
            return False
        mailed, looked = self.redis.hmget(keys.staff_mailed(), user.id, f"{user.id} idle")
        last = float(mailed or 0)
        return max(last, float(looked or 0)) < arrived and last < clock.now() - MAILED_AT_MOST_EVERY

    def mail(self, user_id: int, arrived: float) -> None:
        """If the work was done meanwhile, no mail goes, and the next needn't wait an hour."""
        user, now = User.objects.get(user_id), clock.now()
        if not self._is_due(user, arrived):
            return
        has_work = any(vars(desk := self.of(user)).values())
        if has_work and not user.is_staff:  # what arrived may have been for others
            last = float(self.redis.hget(keys.staff_mailed(), user.id) or 0)
            has_work = any(entry.time > last for entry in Waiting.objects.entries(user))
        if has_work:
            with languages.speaking(*user.locale):
                name = f"desk-{user.id}-{int(arrived)}"
                letters.send(user, "desk", _("Work is waiting"), "desk", name, desk=desk)
        self.redis.hset(
            keys.staff_mailed(), user.id if has_work else f"{user.id} idle", max(now, arrived)
        )


Desk.objects = DeskManager()
