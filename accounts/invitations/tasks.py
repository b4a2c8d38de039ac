from yolonews.core import languages
from yolonews.core.background import queues

from ..mail.models import Mail
from ..models import User
from .models import Invitation, code_from


@queues.mail.handles("InvitedByMail")
def send_invitation(host_id: int, address: str, seed: str, seconds: int, language: str) -> None:
    invitation = Invitation("", 0, code=code_from(seed))
    if Invitation.objects.is_usable(invitation.code):
        with languages.speaking(language):
            Mail.objects.send_invitation(
                address, User.objects.get(host_id), invitation.url, seconds
            )
