from yolonews.core import outside

from .models import Mail


@outside.mail.handles("EmailGiven")
def send_confirmation(user_id: int) -> None:
    Mail.objects.send_confirmation(user_id)


@outside.mail.handles("ResetAsked")
def send_reset(who: str) -> None:
    Mail.objects.send_reset(who)


@outside.mail.handles("ApprovalWanted")
def send_approval(user_id: int) -> None:
    Mail.objects.send_approval(user_id)


@outside.mail.handles("AccountChanged")
def send_notice(address: str, username: str, change: str, detail: str) -> None:
    Mail.objects.send_notice(address, username, change, detail)
