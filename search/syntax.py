"""Reads what was typed. Nothing is an error: what isn't an operator is a word."""

import re
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from yolonews.core import languages

from .words import words_in

FILTERS = ("tag", "by", "domain", "after", "before", "language", "thread", "section")
QUOTES = '"“”„«»'
TOKEN = re.compile(
    rf"(?P<minus>(?<!\S)-(?=[^\s-]))?(?:(?P<filter>{'|'.join(FILTERS)}):(?=\S))?"
    rf"(?:[{QUOTES}](?P<quoted>[^{QUOTES}]*)[{QUOTES}]?|(?P<plain>[^\s{QUOTES}]+))",
    re.IGNORECASE,
)
ADDRESS = re.compile(r"https?://\S+|(?:[\w-]+\.)+[a-z]{2,}/\S*", re.IGNORECASE)
DATE = re.compile(r"(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?")
MAX_CLAUSES = 32


class Clause(NamedTuple):
    kind: str  # "words", "phrase", "prefix", "address", or one of `FILTERS`
    value: str
    excluded: bool = False

    @property
    def is_filter(self) -> bool:
        return self.kind in FILTERS


class Query(NamedTuple):
    groups: list[list[Clause]]  # each must match, by any one of its clauses
    title: str  # all but the filters, which may be a post's whole title

    @property
    def wanted(self) -> list[Clause]:
        return [clause for group in self.groups for clause in group if not clause.excluded]

    @property
    def has_words(self) -> bool:
        return not all(clause.is_filter for clause in self.wanted)


def start_of(date: str) -> float | None:
    """Of a year, month or day, in the reader's time zone."""
    with suppress(ValueError, OverflowError):
        if match := DATE.fullmatch(date):
            year, month, day = map(int, match.groups("1"))
            zone = ZoneInfo(languages.current().time_zone)
            return datetime(year, month, day, tzinfo=zone).timestamp()
    return None


def _clause(token: re.Match[str]) -> Clause | None:
    value, excluded = token["plain"] or token["quoted"], bool(token["minus"])
    if name := (token["filter"] or "").lower():
        if name not in ("after", "before") or start_of(value) is not None:
            return Clause(name, value.strip().lower(), excluded)
        value = f"{name} {value}"
    if ADDRESS.fullmatch(value):
        return Clause("address", value, excluded)
    value = value.removeprefix("www.")  # which a link's domain is stored without
    if not any(words_in(value)):
        return None
    kind = "phrase" if token["quoted"] else "prefix" if value.endswith("*") else "words"
    return Clause(kind, value, excluded)


def parse(text: str) -> Query:
    groups: list[list[Clause]] = []
    tokens, joins = list(TOKEN.finditer(text)), False
    for token in tokens[:MAX_CLAUSES]:
        if token[0] == "OR" and groups and token is not tokens[-1]:
            joins = True
        elif (token[0] != "AND" or not groups) and (clause := _clause(token)):
            if joins and not (clause.excluded or groups[-1][0].excluded):
                groups[-1].append(clause)
            else:
                groups.append([clause])
            joins = False
    title = TOKEN.sub(lambda token: "" if token["filter"] else token[0], text).strip()
    only_joins_filters = groups and set(title.split()) == {"OR"} and title != text.strip()
    return Query(groups, "" if only_joins_filters else title)


def with_words_replaced(text: str, replacements: dict[str, str]) -> str:
    """Filters and what is excluded stay as they are."""

    def replaced(token: re.Match[str]) -> str:
        if token["filter"] or token["minus"]:
            return token[0]
        return re.sub(r"\w+", lambda word: replacements.get(word[0], word[0]), token[0])

    return TOKEN.sub(replaced, text)
