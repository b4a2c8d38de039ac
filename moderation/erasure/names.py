"""Takes erased names out of the log's entries. Only their digests are known."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from hashlib import sha1
from typing import NamedTuple

import orjson

from yolonews.core.languages import catalogs
from yolonews.core.wording import table

WORD = re.compile(r"([@~]?)([A-Za-z0-9_-]+)")


class StandIn(NamedTuple):
    name: str
    until: float  # a name can have another owner later, as after a restore
    is_certain: bool = True  # or it may be another closed account's, and is left in sentences


def digest_of(name: str) -> str:
    return sha1(name.lower().encode()).hexdigest()


@cache
def _ordinary_words() -> frozenset[str]:
    """Those that the site itself uses, in any language."""
    text = " ".join(path.read_text("utf-8") for path in catalogs.SHIPPED.glob("*.po"))
    return frozenset(re.findall(r"[a-z]+", text.lower()))


@dataclass(frozen=True)
class ErasedNames:
    stand_ins: Mapping[str, StandIn]  # by digest

    def _for(self, name: str, time: float) -> StandIn | None:
        found = self.stand_ins.get(digest_of(name))
        return found if found and time <= found.until else None

    def are_in(self, text: str) -> bool:
        return self._in_sentence(text, 0, True) != text

    def _as_name(self, name: str, time: float) -> str:
        return found.name if (found := self._for(name, time)) else name

    def _in_sentence(self, text: str, time: float, is_theirs: bool) -> str:
        """Erasing a member called `spam` must not change every other entry's reason."""

        def replaced(word: re.Match[str]) -> str:
            found = self._for(word[2], time)
            if (
                found
                and found.is_certain
                and (is_theirs or word[1] or word[2].lower() not in _ordinary_words())
            ):
                return word[1] + found.name
            return word[0]

        return WORD.sub(replaced, text)

    def without_them(self, entry: dict[str, str]) -> dict[str, str]:
        facts, time = orjson.loads(entry["facts"]) or {}, float(entry["time"])
        new, actor = dict(facts), self._as_name(entry["actor"], time)
        if "name" in facts and table("LOG")[entry["event"]].route in ("user", "dossier", ""):
            new["name"] = self._as_name(facts["name"], time)
        if str(facts.get("path")).startswith("/users/"):
            new["path"] = "/users/" + self._as_name(facts["path"].removeprefix("/users/"), time)
        is_theirs = new != facts or actor != entry["actor"]
        for part in facts.keys() & {"action", "subject"}:
            new[part] = self._in_sentence(facts[part], time, is_theirs)
        return entry | {
            "actor": actor,
            "reason": self._in_sentence(entry["reason"], time, is_theirs),
            "facts": entry["facts"] if new == facts else orjson.dumps(new).decode(),
        }
