from __future__ import annotations

import time
from typing import ClassVar

from django.conf import settings

from yolonews.core import clock, keys
from yolonews.core.store.manager import Manager, digest
from yolonews.core.store.outages import best_effort
from yolonews.core.store.scripts import Script

from ..models import User


class Outbox:
    """What all senders of mail share. The mails themselves wait in `core/background/queues.py`."""

    objects: ClassVar[OutboxManager]


TAKE_TURN = Script("accounts/outbox/take_turn")
NOTE_BOUNCE = Script("accounts/outbox/note_bounce")
ERROR_LIFETIME = 2 * clock.HOUR  # a mail that still waits is tried again within the hour


class OutboxManager(Manager[Outbox]):
    def wait_for_turn(self) -> None:
        if settings.MAILS_PER_MINUTE:
            time.sleep(TAKE_TURN(interval=60 / settings.MAILS_PER_MINUTE) / 1000)

    def note_error(self, mail: str, answer: str) -> None:
        """For the health page, which shows it until that mail has gone: others may go meanwhile."""
        with best_effort():
            self.redis.set(keys.mail_error(), answer[:300], ex=ERROR_LIFETIME)
            self.redis.set(keys.refused_mail(), digest(mail), ex=ERROR_LIFETIME)

    def note_sent(self, mail: str) -> None:
        with best_effort():
            if self.redis.get(keys.refused_mail()) == digest(mail):
                self.redis.delete(keys.mail_error(), keys.refused_mail())

    def note_bounce(self, member: User) -> None:
        NOTE_BOUNCE(user=member.id, address=member.reset_email)


Outbox.objects = OutboxManager()
