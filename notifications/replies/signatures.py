"""Finds what a mail program adds under a member's words: their signature, or a line about itself."""

import re

from .original import words_of

MAX_LINES = 8
# The end of a sentence, an entry of a list, or a postscript.
NO_SIGNATURE = re.compile(r"\w{2}[.?!…。！？]\s*$|^\s*(?:[-*+]|\d+\.) \w|^\W*P\.? ?S\b")
MAX_SMALL_WORDS = 3
# A footer is known by having no words but these, so that dropping one can't lose anything else.
APPS = """
    android blackberry galaxy gmail gmx huawei ios ipad iphone ipod mail mailbox outlook proton protonmail
    samsung smartphone thunderbird windows yahoo mobilgerät mobiltelefon
"""
VERBS = "sent get envoyé obtenir télécharger gesendet herunterladen enviado inviato verstuurd verzonden sendt skickat"
OTHER_WORDS = """
    from my for on with via using the app device mobile phone secure email wireless verizon k 9 10
    de depuis mon pour avec appareil à partir courrier von meinem mit für diese nachricht wurde der
    desde mi da dal mio vanaf mijn fra från min do meu
"""


def _is_footer(line: str) -> bool:
    words = set(words_of(line).split())
    apps, verbs, others = (set(known.split()) for known in (APPS, VERBS, OTHER_WORDS))
    return bool(words & apps and words & verbs) and words <= apps | verbs | others


def _is_prose(line: str) -> bool:
    """Names, titles and addresses have few words without a capital."""
    small = sum(word.strip(",;()").isalpha() and word.islower() for word in line.split())
    return small > MAX_SMALL_WORDS or bool(NO_SIGNATURE.search(line))


def is_one(lines: list[str]) -> bool:
    written = list(filter(str.strip, lines))
    return len(written) <= MAX_LINES and not any(map(_is_prose, written))


def _delimiter_in(lines: list[str]) -> int:
    """Many programs drop the space of "-- ". In a block of code, neither is one."""
    is_code = False
    for index, line in enumerate(lines):
        is_code ^= line.lstrip().startswith(("```", "~~~"))
        if line.rstrip() == "--" and not is_code:
            return index
    return len(lines)


def without(text: str) -> tuple[str, bool]:
    """Also tells whether it is sure that it took nothing else. If not, it takes nothing."""
    lines = text.rstrip().split("\n")
    if _is_footer(lines[-1]):
        lines.pop()
    start = _delimiter_in(lines)
    if not is_one([line for line in lines[start + 1 :] if not _is_footer(line)]):
        return "\n".join(lines), False
    own = "\n".join(lines[:start]).rstrip()
    before, _break, last = own.rpartition("\n")
    return before if _is_footer(last) else own, True


def is_only_one(lines: list[str]) -> bool:
    return not without("\n".join(lines))[0].strip()
