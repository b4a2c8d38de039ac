"""Tells from a mail server's words, be they its answer or a later bounce, whether an address is dead.

Many servers give no status (RFC 3463), or a wrong one, so the words count too.
"""

import re


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


def _status(pattern: str) -> str:
    """Such as 5.1.1, but not as a part of an IP address."""
    return rf"(?<![\d.])(?:{pattern})(?!\d|\.\d)"


MAILBOX = "(?:user|recipient|mailbox|address|account|alias|local.?part)"
MISSING = r"(?:unknown|\w*(?:not|n't) (?:be )?(?:found|exist|listed|known|recogni[sz]ed))"
DEAD = _any_of(
    _status(r"5\.1\.(?:[1236]|10)"),
    rf"\b(?:unknown|invalid|illegal|no such|no valid|not a valid|non-?existent|unroute?able) (?:\w+ ){{0,2}}{MAILBOX}",
    rf"{MAILBOX}\S{{0,80}} (?:(?!said)\S{{1,80}} ){{0,7}}?"
    rf"(?:{MISSING}|invalid|disabled|inactive|no longer (?:exists|active|on|in use))",
    r"no mailbox|(?:not|n't) have an? \S+ account|recip(?:ient)?notfound",
    rf"(?:unknown|illegal|no such) (?:host|domain)|(?:host|domain)(?: name)?:? (?:\S+ )?(?:does )?{MISSING}",
    r"nxdomain|null mx",
    # How Microsoft's servers say it.
    r"550.{0,40}mailbox unavailable|5\.4\.1 .{0,100}recipient address rejected",
)
# Each of the next three outweighs any sign of a dead address.
FULL_OR_BUSY = _any_of(
    _status(r"[45]\.2\.2"),
    r"quota|(?:box|folder|disk|storage) (?:is )?full|out of storage|(?:insufficient|enough) (?:\w+ )?(?:space|storage)",
    r"too (?:quickly|fast|many (?:messages|connections|mails))|\brate\b",
)
NOT_FINAL = _any_of(
    r"action: delayed|(?:has been|is|was) delayed|warning (?:message )?only|will (?:retry|be retried|keep trying)",
    r"temporar(?:y|ily) (?:failure|unavailable|disabled)|try again|status: 4\.4\.",
)
ABOUT_THE_SENDER = _any_of(
    _status(r"5\.1\.[78]"),
    r"sender(?:'s)? (?:address|domain|verif|rejected)|(?:of|invalid|unknown) sender|from (?:address|domain)",
    r"sender mailbox|from e-?mail|(?:your|sending) account|storedrv\.submission",
    r"client host|reverse (?:dns|host)|\b(?:spf|dkim|dmarc|ptr|helo|spamhaus)\b|b(?:lack|lock) ?list",
)
# A malformed address, a full mailbox, or the mail's size or content.
ABOUT_THIS_MAIL = _any_of(_status(r"5\.(?:1\.[1-6]|2\.[1-4]|3\.4|6\.\d)"))


POLICY = _any_of(_status(r"5\.7\.\d+"))
ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w.-]{1,255}")


def _plain(words: str) -> str:
    """Without the addresses' own words, as in bob@rate.example."""
    return " ".join(ADDRESS.sub("x@x", words).replace("’", "'").split())


def is_full_or_busy(words: str) -> bool:
    return bool(FULL_OR_BUSY.search(_plain(words)))


def is_dead_address(words: str) -> bool:
    words = _plain(words)
    return bool(DEAD.search(words)) and not any(
        other.search(words) for other in (FULL_OR_BUSY, NOT_FINAL, ABOUT_THE_SENDER)
    )


def refuses_dead_recipient(answer: str) -> bool:
    """For the site's own server, which gives a status of policy when it is the site that it refuses."""
    return is_dead_address(answer) and not POLICY.search(answer)


def is_about_this_mail(answer: str) -> bool:
    """If not, the refusal is of the site, and is for its operator to mend."""
    return bool(ABOUT_THIS_MAIL.search(answer)) and not ABOUT_THE_SENDER.search(answer)
