from yolonews.core import languages
from yolonews.core.background import queues

from . import sending
from .models import Mail


@queues.mail.handles("EmailGiven")
def send_confirmation(user_id: int) -> None:
    Mail.objects.send_confirmation(user_id)


@queues.mail.handles("ResetAsked")
def send_reset(who: str) -> None:
    Mail.objects.send_reset(who)


@queues.mail.handles("ApprovalWanted")
def send_approval(user_id: int) -> None:
    Mail.objects.send_approval(user_id)


@queues.mail.handles("AccountChanged")
def send_notice(address: str, username: str, change: str, detail: str, language: str = "") -> None:
    with languages.speaking(language):
        Mail.objects.send_notice(address, username, change, detail)


queues.mail.when_idle = queues.digests.when_idle = sending.hang_up
