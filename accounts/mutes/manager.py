from yolonews.core.links import clean_domain
from yolonews.core.manager import Manager
from yolonews.core.scripts import Script
from yolonews.core.validation import Unacceptable, clean_choice, clean_line, validated

from ..models import User
from . import keys
from .models import KINDS, Mute

ADD = Script("accounts/mutes/add")
MAX_VALUE_LENGTH = 100


def _clean_value(kind: str, text: str) -> str:
    if kind == "domain":
        return clean_domain(text)
    value = clean_line(text, kind, MAX_VALUE_LENGTH)
    if kind == "word":
        return value.casefold()
    value = value.lstrip("@#").lower()
    if kind == "user" and not User.objects.find(value):
        raise Unacceptable(f"Nobody here is called {value}.")
    if value.split() != [value]:
        raise Unacceptable("A tag is one word.")
    return value


def _checked(kind: str, value: str) -> Mute:
    validated("kind", clean_choice, kind, "kind", KINDS)
    return Mute(kind, validated("value", _clean_value, kind, value))


class MuteManager(Manager[Mute]):
    def of(self, user: User) -> list[Mute]:
        return [
            Mute.from_member(member) for member in sorted(self.redis.smembers(keys.mutes(user.id)))
        ]

    def has(self, user: User, kind: str, value: str) -> bool:
        return bool(self.redis.sismember(keys.mutes(user.id), Mute(kind, value.lower()).member))

    def add(self, user: User, kind: str, value: str) -> Mute:
        mute = _checked(kind, value)
        ADD(actor=user.id, mute=mute.member)
        return mute

    def remove(self, user: User, kind: str, value: str) -> None:
        if not self.redis.srem(keys.mutes(user.id), Mute(kind, value).member):
            self.redis.srem(keys.mutes(user.id), _checked(kind, value).member)
