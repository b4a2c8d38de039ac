"""Takes the site's own mail, and a signature, out of a reply.

It drops only what it can account for. Where anything else would go, the result is marked as in doubt.
"""

import re
from itertools import groupby
from typing import NamedTuple

from . import signatures
from .original import ADDRESS, Original

QUOTE_MARKS = re.compile(r"(?: {0,4}[>|])+ ?")
# Such as "From: …", in any language, and maybe in bold.
FIELD = re.compile(r"\W{0,8}[^\W\d_][\w -]{0,19}\W{0,3}[:：]")
RULE = re.compile(r"[\s*]*[-_=]{2,}[\s*]*")
# Such as "----- Original message -----". Anywhere but just above the copy, it is the member's own.
TITLED_RULE = re.compile(r"\** ?-{4,}[^-]{1,40}-{4,} ?\**")
TIME = re.compile(r"\b\d\d?[:.h]\d\d\b")
NUMBER = re.compile(r"\d+")
YEAR = re.compile(r"(?<!\d)20\d\d(?!\d)")
MAX_ATTRIBUTION_LINES = 3
MAX_ATTRIBUTION_LENGTH = 400


class Reply(NamedTuple):
    text: str
    is_in_doubt: bool


class Line(NamedTuple):
    raw: str
    text: str  # without the marks of a quotation
    is_quoted: bool


def _lines_of(text: str) -> list[Line]:
    def line(raw: str) -> Line:
        marks = QUOTE_MARKS.match(raw)
        is_table_row = raw.startswith("|") and raw.count("|") > 1
        if marks and not is_table_row:
            return Line(raw, raw[marks.end() :].strip(), True)
        return Line(raw, raw.strip(), False)

    return list(map(line, text.replace("\ufeff", "").splitlines()))


def _has_date(text: str) -> bool:
    return len(NUMBER.findall(text)) > 1 and bool(YEAR.search(text) or TIME.search(text))


def _attribution_length(lines: list[Line], start: int, original: Original) -> int:
    """How many lines from `start` say "On Monday, the site wrote:", in whatever language; or 0."""
    first, joined = lines[start].text, ""
    for count, line in enumerate(lines[start : start + MAX_ATTRIBUTION_LINES], 1):
        joined = f"{joined} {line.text}".strip()
        if not line.text or len(joined) > MAX_ATTRIBUTION_LENGTH:
            break
        # A line of the member's just above it must not be taken for its first.
        if count > 1 and _has_date(line.text) and original.is_named_in(line.text):
            break
        if count == 2 and not original.is_named_in(first):
            sender = (*original.names, *original.addresses)
            if not (_has_date(first) and line.text.lstrip('<"').startswith(sender)):
                break
        is_complete = joined.rstrip("* ").endswith((":", "：", "--"))
        if is_complete and original.is_named_in(joined):
            is_bare = joined.lstrip('"').startswith(tuple(original.names)) and (
                original.has_address_in(joined)
                or len(joined.split()) <= len(original.names[0].split()) + 3
            )
            return count if _has_date(joined) or is_bare else 0
    return 0


def _header_block_length(lines: list[Line], start: int, original: Original) -> int:
    """The same for "From: …", "To: …" and so on, with which Outlook and others begin their copy."""
    first = lines[start].text
    if first.startswith("---") and original.has_address_in(first):  # Samsung runs them together
        return 1
    if not (FIELD.match(first) and (original.is_named_in(first) or _has_date(first))):
        return 0
    block: list[str] = []
    for line in lines[start : start + 12]:
        is_wrapped = line.text and (ADDRESS.search(line.text) or line.text.startswith("*"))
        if not (FIELD.match(line.text) or is_wrapped):
            break
        block.append(line.text)
    if not original.is_named_in(first):  # GMX begins with the date
        names_sender = len(block) > 1 and original.is_named_in(block[1])
        if not names_sender or any(_has_date(ADDRESS.sub("", each)) for each in block[1:3]):
            return 0
    is_ours = original.has_address_in(" ".join(block)) or f"[{original.names[0]}]" in "".join(block)
    return len(block) if len(block) > 1 and is_ours else 0


def _copy_starts(lines: list[Line], original: Original) -> tuple[int, int]:
    """Where the mail program's introduction to the copy starts, and where the copy itself does."""
    for start, line in enumerate(lines):
        if not line.text:
            continue
        length = _header_block_length(lines, start, original) or _attribution_length(
            lines, start, original
        )
        if length or original.has_own_sentence(line.text):
            return start, start + length
    return len(lines), len(lines)


def _without_rules_at_the_end(lines: list[Line]) -> list[Line]:
    end = len(lines) - bool(lines and TITLED_RULE.fullmatch(lines[-1].text))
    while end and (not lines[end - 1].text or RULE.fullmatch(lines[end - 1].text)):
        end -= 1
    return lines[:end]


def _runs(lines: list[Line]) -> list[list[Line]]:
    """Quoted and unquoted stretches in turn. Empty lines stay with the one before."""
    is_quoted = False

    def side(line: Line) -> bool:
        nonlocal is_quoted
        is_quoted = line.is_quoted if line.raw.strip() else is_quoted
        return is_quoted

    return [list(run) for _side, run in groupby(lines, side)]


def _answers_in_quoted_copy(copy: list[Line], original: Original) -> tuple[list[Line], bool]:
    """A quotation that is answered stays, without the site's sentences, unless it is the whole mail."""
    kept: list[Line] = []
    runs, is_in_doubt = _runs(copy), False
    has_text = any(line.is_quoted and original.shows(line.text) for line in copy)
    for run in runs:
        if not run[0].is_quoted:
            kept += run
            continue
        texts = [line.text for line in run]
        is_accounted_for = original.accounts_for(texts)
        after = runs[-1] if len(runs) > 1 and run is runs[-2] else None
        is_last = run is runs[-1] or (after is not None and signatures.is_only_one(_raw(after)))
        has_sentence = original.has_own_sentence(" ".join(texts))
        is_whole = run is runs[0] and has_sentence and len(runs) == 2
        if not (is_accounted_for or has_sentence or run is runs[0]):
            kept += run  # of something else
        elif is_last or is_whole:
            # Words may have been typed inside it. If none of the text is there, that has changed since.
            is_in_doubt |= has_text and not is_accounted_for
            kept.append(Line("", "", False))
        elif has_sentence:
            is_in_doubt |= not is_accounted_for
            shown = [i for i, line in enumerate(run) if original.shows(line.text)]
            kept += run[shown[0] : shown[-1] + 1] if shown else []
        else:
            kept += run
    return kept, is_in_doubt


def _raw(lines: list[Line]) -> list[str]:
    return [line.raw for line in lines]


def _set_apart(lines: list[Line]) -> str:
    """Markdown would take a line just under a quotation for a part of it."""
    pieces: list[str] = []
    for before, line in zip([None, *lines], lines, strict=False):
        if before and before.is_quoted and not line.is_quoted and line.text:
            pieces.append("")
        if line.raw.strip() or (pieces and pieces[-1]) or not before or before.raw.startswith(" "):
            pieces.append(line.raw if line.raw.strip() else "")
    return "\n".join(pieces)


def _has_other_copy(lines: list[Line]) -> bool:
    """Some other mail's introduction, which may have another address of the member's."""
    return any(
        ADDRESS.search(line.text)
        and (FIELD.match(line.text) or _has_date(line.text) or "<" in line.text)
        for line in lines
    )


def own_words(text: str, original: Original) -> Reply:
    lines = _lines_of(text)
    start, end = _copy_starts(lines, original)
    above, copy = lines[:start], lines[end:]
    while copy and not copy[0].text:
        copy = copy[1:]
    if start < len(lines):
        above = _without_rules_at_the_end(above)
    if copy and copy[0].is_quoted:
        below, is_in_doubt = _answers_in_quoted_copy(copy, original)
    else:
        below, is_in_doubt = [], not original.accounts_for(line.text for line in copy)
    parts = [signatures.without(_set_apart(part)) for part in (above, below)]
    own = "\n\n".join(part.strip("\n").rstrip() for part, _sure in parts if part.strip())
    is_in_doubt |= not all(is_sure for _part, is_sure in parts) or _has_other_copy(_lines_of(own))
    return Reply(own, is_in_doubt or "\ufffd" in own)
