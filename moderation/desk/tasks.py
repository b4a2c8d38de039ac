from yolonews.core.background import queues
from yolonews.core.background.jobs import job

from .models import Desk


@job("call_staff", every=15)
def call_staff() -> None:
    Desk.objects.call_staff()


@queues.mail.handles("WorkWaits", after="MAIL_DELAY")
def mail(user_id: int, arrived: float) -> None:
    Desk.objects.mail(user_id, arrived)
