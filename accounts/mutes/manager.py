import re
from contextlib import suppress

from yolonews.core.errors import Invalid
from yolonews.core.links import clean_domains
from yolonews.core.manager import REPLACE_ENTRY, Manager
from yolonews.core.scripts import Script
from yolonews.core.validation import Unacceptable, clean_choice, clean_line, normalize, validated

from ..models import User
from . import keys
from .models import KINDS, Mute

ADD = Script("accounts/mutes/add")
MAX_VALUE_LENGTH = 100
MAX_TYPED_LENGTH = 2000
# A comma within quotes or a number, as in 1,000, sets nothing apart.
LIST_ENTRY = re.compile(r'(?:["“„«][^"“”«»]*["“”»]|(?<=\d),(?=\d)|[^,，、])+')
QUOTES = '"“”„«» '


def _clean_value(kind: str, text: str) -> str:
    value = clean_line(text, kind, MAX_VALUE_LENGTH)
    if value.startswith("*") or value.endswith("*"):
        raise Unacceptable("A mute takes whole words, without *. Put commas between several.")
    if kind == "word":
        return value.casefold()
    value = normalize("NFKC", value).lstrip("@#").lower()
    if kind == "user" and not User.objects.find(value):
        raise Unacceptable(f"Nobody here is called {value}.")
    if value.split() != [value]:
        raise Unacceptable("A tag is one word. Put commas between several.")
    return value


def clean_values(kind: str, text: str) -> list[str]:
    """Commas set several apart."""
    text = clean_line(text, kind, MAX_TYPED_LENGTH)
    if kind == "domain":
        return clean_domains(text)
    parts = (part.strip(QUOTES) for part in LIST_ENTRY.findall(text))
    return [_clean_value(kind, part) for part in [*filter(None, parts)] or [""]]


def _checked(kind: str, text: str) -> list[Mute]:
    validated("kind", clean_choice, kind, "kind", KINDS)
    return [
        Mute(kind, value) for value in dict.fromkeys(validated("value", clean_values, kind, text))
    ]


class MuteManager(Manager[Mute]):
    def of(self, user: User) -> list[Mute]:
        return [
            Mute.from_member(member) for member in sorted(self.redis.smembers(keys.mutes(user.id)))
        ]

    def has(self, user: User, kind: str, value: str) -> bool:
        return bool(self.redis.sismember(keys.mutes(user.id), Mute(kind, value.lower()).member))

    def add_all(self, user: User, kind: str, value: str) -> list[Mute]:
        mutes = _checked(kind, value)
        ADD(actor=user.id, mutes=[mute.member for mute in mutes])
        return mutes

    def add(self, user: User, kind: str, value: str) -> Mute:
        """Gives the first, where the value lists several."""
        return self.add_all(user, kind, value)[0]

    def remove(self, user: User, kind: str, value: str) -> None:
        if not self.redis.srem(keys.mutes(user.id), Mute(kind, value).member):
            self.redis.srem(keys.mutes(user.id), *(mute.member for mute in _checked(kind, value)))

    def reread_all(self) -> None:
        """Lists such as `bitcoin, nft` used to be stored as one mute, which hid nothing."""
        for key in self.redis.scan_iter(keys.mutes("*"), count=2000, _type="set"):
            for mute in map(Mute.from_member, self.redis.smembers(key)):
                with suppress(Invalid):
                    if (meant := _checked(mute.kind, mute.value)) != [mute]:
                        REPLACE_ENTRY(key=key, old=mute.member, new=[m.member for m in meant])
