from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from django.utils.translation import gettext as _

from accounts.models import Role, User
from accounts.trust import keys as trust_keys
from notifications.conversations import keys as conversation_keys
from notifications.mailings import letters
from posts import keys as post_keys
from posts.models import Kind, State
from yolonews.core import clock, languages
from yolonews.core.background import queues
from yolonews.core.store.manager import Manager

from ..reports.models import Case
from ..suggestions import keys as suggestion_keys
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
    others: int  # held posts and comments, applications, and suggestions


class DeskManager(Manager[Desk]):
    def of(self, moderator: User) -> Desk:
        moderator.require_moderator()
        pipeline = self.pipeline()
        for kind in (Kind.NEWS, Kind.POLL):
            pipeline.zcard(post_keys.queue(kind, State.CANDIDATE))
        pipeline.zcard(conversation_keys.staff_conversations("waiting"))
        pipeline.zcard(trust_keys.applications()).zcard(suggestion_keys.open_suggestions())
        articles, polls, conversations, *others = pipeline.execute()
        return Desk(
            Case.objects.count(moderator),
            articles,
            polls,
            conversations,
            sum(others) + Waiting.objects.count_held(),
        )

    def call_staff(self) -> None:
        """Queues a mail for each who has not been told of the latest work, nor mailed within the hour."""
        if not (arrived := float(self.redis.get(keys.work_arrived()) or 0)):
            return
        for user in (*User.objects.with_role(Role.ADMIN), *User.objects.with_role(Role.MODERATOR)):
            if self._is_due(user, arrived):
                queues.mail.put("WorkWaits", arrived, user_id=user.id, arrived=arrived)

    def _is_due(self, user: User, arrived: float) -> bool:
        if not (user.is_staff and user.notice_email and "desk" in user.mail):
            return False
        mailed, looked = self.redis.hmget(keys.staff_mailed(), user.id, f"{user.id} idle")
        last = float(mailed or 0)
        return max(last, float(looked or 0)) < arrived and last < clock.now() - MAILED_AT_MOST_EVERY

    def mail(self, user_id: int, arrived: float) -> None:
        """If the work was done meanwhile, no mail goes, and the next needn't wait an hour."""
        user, now = User.objects.get(user_id), clock.now()
        if not self._is_due(user, arrived):
            return
        if has_work := any(vars(desk := self.of(user)).values()):
            with languages.speaking(*user.locale):
                name = f"desk-{user.id}-{int(arrived)}"
                letters.send(user, "desk", _("Work is waiting"), "desk", name, desk=desk)
        self.redis.hset(
            keys.staff_mailed(), user.id if has_work else f"{user.id} idle", max(now, arrived)
        )


Desk.objects = DeskManager()
