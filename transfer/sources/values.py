"""Times, numbers and tags, as exports and spreadsheets write them."""

import re
from datetime import UTC, datetime
from typing import Any

from dateutil import parser

from posts.validation import clean_tags
from yolonews.core import clock
from yolonews.core.text.validation import Unacceptable, clean_line, normalize

DATE_ORDERS = ("dmy", "mdy")
# Below this, a number is a spreadsheet's count of days; above the other, it is milliseconds.
EARLIEST_UNIX_TIME, LATEST_UNIX_TIME = 10**8, 10**11
MAX_SCORE = 10**5
GROUPED = re.compile(r"-?\d{1,3}[,.' \xa0\u202f]\d{3}")
WHOLE = re.compile(r"([-+]?\d{1,18})([.,]0+)?")
COMPACT_DATE = re.compile(r"(19|20)\d{6}(\d{4}|\d{6})?")
# The library reads GMT+1 as POSIX does, an hour behind.
BEFORE_AN_OFFSET = re.compile(r"(GMT|UTC)(?=[-+]\d)")


def as_text(value: Any, what: str) -> str:
    if isinstance(value, dict | list):
        raise Unacceptable(f"The {what} must be text.")
    return "" if value is None else str(value)


def as_line(value: Any, what: str) -> str:
    """The same, however the program that saved it writes accents and spaces."""
    text = normalize("NFC", as_text(value, what)).replace("\xa0", " ")
    return clean_line(text, what, len(text), required=False)


def as_number(value: Any, what: str) -> int | None:
    if not (text := as_text(value, what).strip().removeprefix("'").replace("\u2212", "-")):
        return None
    if isinstance(value, str) and GROUPED.fullmatch(text):
        if text.endswith((".000", ",000")):
            raise Unacceptable(
                f"The {what} {text} can be read in two ways. Write it with digits alone."
            )
        return int(text[:-4] + text[-3:])
    if whole := WHOLE.fullmatch(text):
        return int(whole[1])
    raise Unacceptable(f"The {what} must be a whole number, not {text[:40]!r}.")


def as_score(value: Any) -> int | None:
    score = as_number(value, "score")
    if score and abs(score) > MAX_SCORE:
        raise Unacceptable(f"A score is at most {MAX_SCORE:,} either way.")
    return score


def as_tags(value: Any) -> list[str]:
    parts = value if isinstance(value, list) else [value]
    return clean_tags(
        re.sub(r"""[][;|"']""", " ", " ".join(as_text(part, "tag") for part in parts))
    )


def _known_zone(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:
        raise Unacceptable(f"The time zone {name} is ambiguous. Use an offset such as +01:00.")
    return offset


def _written_time(text: str, order: str | None) -> datetime:
    orders = ["mdy"] if re.match(r"\d{4}", text) else [order] if order else DATE_ORDERS
    plain = BEFORE_AN_OFFSET.sub(" ", text)
    try:
        # dateutil fills missing parts from a default. Parsing with two defaults shows if any were missing.
        readings = {
            parser.parse(plain, default=default, dayfirst=o == "dmy", tzinfos=_known_zone)
            for o in orders
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))  # noqa: DTZ001
        }
    except Unacceptable:
        raise
    except (ValueError, ArithmeticError):
        readings = set()
    numbers = re.match(r"(\d\d?)[-/. ](\d\d?)[-/. ]\d", text)
    if len(readings) == 1:
        # The library would swap the two, and hide that the order is wrong for the whole file.
        if numbers and order and int(numbers[order.index("m") + 1]) > 12:
            raise Unacceptable(f"The date {text} does not fit --date-order {order}.")
        return readings.pop()
    if readings and numbers:
        raise Unacceptable(
            f"The date {text} can be day first or month first. Say which with --date-order dmy or mdy."
        )
    raise Unacceptable(f"{text[:40]!r} is not a date. Write it like 2024-01-31 14:05.")


def as_time(value: Any, order: str | None) -> float | None:
    """A time that names no zone is in UTC."""
    if not (text := as_text(value, "time").strip()):
        return None
    if re.fullmatch(r"\d+([.,]\d+)?", text) and not COMPACT_DATE.fullmatch(text):
        if (time := float(text.replace(",", "."))) < EARLIEST_UNIX_TIME:
            raise Unacceptable(
                f"The time {text} looks like a spreadsheet's day number. Format the column as dates."
            )
        time = time / 1000 if time > LATEST_UNIX_TIME else time
    else:
        moment = _written_time(text, order)
        time = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    if time <= 0:
        raise Unacceptable(f"The time {text} is before 1970.")
    if time > clock.now():
        raise Unacceptable(
            f"The time {text} is in the future. Without an offset, a time is in UTC."
        )
    return time
