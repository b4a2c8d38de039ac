from yolonews.core.events import handles

from .models import Case


@handles("AccountClosed")
def withdraw_reports(user_id: int, **_: object) -> None:
    Case.objects.withdraw_reports(user_id)
