from yolonews.core import languages
from yolonews.core.background import queues
from yolonews.core.background.events import handles

from ..mail.models import Mail
from ..models import User


@queues.mail.handles("ApplicationDecided")
def send_answer(address: str, username: str, accepted: bool, reason: str, language: str) -> None:
    if address:
        with languages.speaking(language):
            Mail.objects.send_decision(address, username, accepted, reason)


@handles("ApplicantTurnedDown")
def close_account(user_id: int) -> None:
    if not (user := User.objects.get(user_id)).status:
        User.objects.close(user, erase=True)
