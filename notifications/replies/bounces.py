"""Reads a mail server's notice that a mail has come back."""

import re
from collections.abc import Iterator
from email.message import Message

from django.utils.html import strip_tags

from accounts.mail.failures import is_dead_address, is_full_or_busy

from . import incoming

MAX_NOTICE_SIZE = 20_000
DAEMON = re.compile(r"mailer.?daemon|post.?master|mail.{0,20}(?:system|delivery)", re.IGNORECASE)
# What follows is the mail that came back, whose words are a member's and prove nothing.
COPY = re.compile(
    r"^[>| ]*(?:Received|Return-Path|DKIM-Signature|MIME-Version|List-Unsubscribe):", re.I | re.M
)
REPORT_FIELD = re.compile(r"^(?:Action|Status|Diagnostic-Code):.*(?:\n[ \t].*)*", re.I | re.M)
SUBJECT = re.compile(r"^\W*Subject:.*", re.I | re.M)


def is_report(mail: Message) -> bool:
    return mail.get_content_type() == "multipart/report" or "X-Failed-Recipients" in mail


def is_from_daemon(mail: Message) -> bool:
    return bool(DAEMON.search(incoming.header(mail, "From")[:400]))


def _notices(part: Message) -> Iterator[str]:
    kind, inner = part.get_content_type(), part.get_payload()
    parts = [each for each in inner if isinstance(each, Message)] if isinstance(inner, list) else []
    if kind in ("message/delivery-status", "message/global-delivery-status"):
        yield "\n".join(f"{name}: {value}" for each in parts for name, value in each.items())
    elif part.get_content_maintype() == "multipart" and parts:
        for each in parts:
            yield from _notices(each)
    elif kind in ("text/plain", "text/html") or part.get_content_maintype() == "multipart":
        # Only its English matters, and that is ASCII in any charset.
        text = incoming.content_of(part)[:MAX_NOTICE_SIZE].decode(errors="replace")
        text = strip_tags(text) if kind == "text/html" else text
        yield SUBJECT.sub("", COPY.split(text, maxsplit=1)[0])


def says_dead(mail: Message, address: str) -> bool:
    """It must name the address: one that only forwards to a dead one may have other readers."""
    notice = "\n".join([incoming.header(mail, "X-Failed-Recipients"), *_notices(mail)])
    notice = notice[: 2 * MAX_NOTICE_SIZE]
    # A report's fields (RFC 3464) also count alone, since its prose may list every possible cause.
    fields = " ".join(REPORT_FIELD.findall(notice))
    is_dead = is_dead_address(notice) or (is_dead_address(fields) and not is_full_or_busy(notice))
    return is_dead and address.lower() in notice.lower()
