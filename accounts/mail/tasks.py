from yolonews.core.events import handles

from .models import Mail


@handles("EmailGiven")
def send_confirmation(user_id: int) -> None:
    Mail.objects.send_confirmation(user_id)


@handles("ResetAsked")
def send_reset(who: str) -> None:
    Mail.objects.send_reset(who)
