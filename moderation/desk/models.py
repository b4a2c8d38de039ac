from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from django.utils.translation import gettext as _

from accounts.models import Role, User
from accounts.trust import keys as trust_keys
from notifications.conversations import keys as conversation_keys
from notifications.mailings import letters
from posts import keys as post_keys
from posts.holding import keys as holding_keys
from posts.models import Kind, State
from yolonews.core import clock, languages
from yolonews.core.background import queues
from yolonews.core.store.manager import Manager

from ..reports.models import Case
from ..suggestions import keys as suggestion_keys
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
        for key in (
            holding_keys.held_items,
            trust_keys.applications,
            suggestion_keys.open_suggestions,
        ):
            pipeline.zcard(key())
        articles, polls, conversations, *others = pipeline.execute()
        return Desk(Case.objects.count(moderator), articles, polls, conversations, sum(others))

    def call_staff(self) -> None:
        """Queues a mail for each who has not been told of the latest work, nor mailed within the hour."""
        if not (arrived := float(self.redis.get(keys.work_arrived()) or 0)):
            return
        mailed = {
            int(user_id): float(time)
            for user_id, time in self.redis.hgetall(keys.staff_mailed()).items()
        }
        for user in (*User.objects.with_role(Role.ADMIN), *User.objects.with_role(Role.MODERATOR)):
            last = mailed.get(user.id, 0)
            if "desk" in user.mail and last < min(arrived, clock.now() - MAILED_AT_MOST_EVERY):
                queues.mail.put("WorkWaits", arrived, user_id=user.id, arrived=arrived)
                self.redis.hset(keys.staff_mailed(), user.id, clock.now())

    def mail(self, user_id: int, arrived: float) -> None:
        """Unless the work has been done meanwhile."""
        user = User.objects.get(user_id)
        if not (user.is_staff and user.notice_email and "desk" in user.mail):
            return
        if any(vars(desk := self.of(user)).values()):
            with languages.speaking(*user.locale):
                name = f"desk-{user.id}-{int(arrived)}"
                letters.send(user, "desk", _("Work is waiting"), "desk", name, desk=desk)


Desk.objects = DeskManager()
