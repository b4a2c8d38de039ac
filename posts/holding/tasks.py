from yolonews.core.background.events import handles

from .member_data import HeldData


@handles("BotMarked")
def label(user_id: int) -> None:
    HeldData().label_if_bot(user_id)
