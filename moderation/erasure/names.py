"""Takes erased names out of the log's entries. Only their digests are known."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha1

import orjson

from yolonews.core.wording import table

WORD = re.compile(r"[A-Za-z0-9_-]+")
UNKNOWN = "former"


def _replaced(text: str, names: Mapping[str, str]) -> str:
    return WORD.sub(
        lambda word: names.get(sha1(word[0].lower().encode()).hexdigest(), word[0]), text
    )


@dataclass(frozen=True)
class ErasedNames:
    """Each maps a digest to the meaningless name that takes its place."""

    certain: Mapping[str, str]
    possible: Mapping[
        str, str
    ]  # these include other closed accounts', so they are left in sentences

    def are_in(self, text: str) -> bool:
        return _replaced(text, self.certain) != text

    def _as_name(self, name: str) -> str:
        return _replaced(_replaced(name, self.certain), self.possible)

    def without_them(self, entry: dict[str, str]) -> dict[str, str]:
        facts = orjson.loads(entry["facts"]) or {}
        new = dict(facts)
        if "name" in facts and table("LOG")[entry["event"]].route in ("user", "dossier", ""):
            new["name"] = self._as_name(facts["name"])
        if str(facts.get("path")).startswith("/users/"):
            new["path"] = "/users/" + self._as_name(facts["path"].removeprefix("/users/"))
        for part in facts.keys() & {"action", "subject"}:
            new[part] = _replaced(facts[part], self.certain)
        return entry | {
            "actor": self._as_name(entry["actor"]),
            "reason": _replaced(entry["reason"], self.certain),
            "facts": entry["facts"] if new == facts else orjson.dumps(new).decode(),
        }
