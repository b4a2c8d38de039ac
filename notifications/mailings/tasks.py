from yolonews.core.background import queues
from yolonews.core.background.jobs import job

from .models import Mailing


@queues.mail.handles("NotificationToMail", after="MAIL_DELAY")
def send_notification(user_id: int, notification_id: int) -> None:
    Mailing.objects.send_notification(user_id, notification_id)


@job("digest", every=600)
def queue_digests() -> None:
    Mailing.objects.queue_digests()


@queues.digests.handles("DigestDue")
def send_digest(user_id: int, due: int) -> None:
    Mailing.objects.send_digest(user_id, due)
