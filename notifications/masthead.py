"""What goes along with each request's first trip to Redis."""

from . import keys


def unread_question(user_id: str) -> tuple[str, str]:
    return ("ZCARD", keys.unread(user_id))
