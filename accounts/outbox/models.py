from __future__ import annotations

import time
from typing import ClassVar

from django.conf import settings

from yolonews.core import clock, keys
from yolonews.core.store.manager import Manager
from yolonews.core.store.outages import best_effort
from yolonews.core.store.scripts import Script

from ..models import User


class Outbox:
    """What all senders of mail share. The mails themselves wait in `core/background/queues.py`."""

    objects: ClassVar[OutboxManager]


TAKE_TURN = Script("accounts/outbox/take_turn")
NOTE_BOUNCE = Script("accounts/outbox/note_bounce")


class OutboxManager(Manager[Outbox]):
    def wait_for_turn(self) -> None:
        if settings.MAILS_PER_MINUTE:
            time.sleep(TAKE_TURN(interval=60 / settings.MAILS_PER_MINUTE) / 1000)

    def note_error(self, error: OSError | None) -> None:
        """For the health page."""
        with best_effort():
            if error:
                self.redis.set(keys.mail_error(), str(error)[:300], ex=clock.DAY)
            else:
                self.redis.delete(keys.mail_error())

    def note_bounce(self, member: User) -> None:
        NOTE_BOUNCE(user=member.id, address=member.reset_email)


Outbox.objects = OutboxManager()
