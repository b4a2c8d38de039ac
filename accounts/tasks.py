from yolonews.core.background.events import handles

from .models import User


@handles("AccountClosed")
def finish_closing(user_id: int, former_name: str, erase: bool) -> None:
    User.objects.finish_closing(user_id, former_name, erase)


@handles("UserRenamed")
def finish_renaming(user_id: int, former_name: str) -> None:
    User.objects.finish_renaming(user_id, former_name)
