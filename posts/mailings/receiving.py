"""Takes one incoming mail: a member's reply, a bounce, or something automatic to ignore."""

import re
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import parseaddr

from django.utils.translation import gettext as _
from markdownify import markdownify

from accounts.mail.sending import NO_SUCH_ADDRESS
from accounts.models import User
from accounts.outbox.models import Outbox
from boards.conversations.models import PrivateMessage
from yolonews.core import languages
from yolonews.core.errors import Forbidden, Invalid
from yolonews.core.http import throttles
from yolonews.core.store.manager import digest

from ..comments.models import Comment
from .quotations import own_words
from .tokens import tokens_in

RECIPIENT_HEADERS = ("To", "Cc", "Delivered-To", "X-Original-To", "Envelope-To")
ANSWERS = re.compile(r"([cpm])(\d+)")
MAX_TEXT = 100_000  # that is searched for quotations


def _is_automatic(mail: EmailMessage) -> bool:
    return (
        not str(mail.get("Auto-Submitted", "no")).lower().startswith("no")
        or str(mail.get("Precedence", "")).lower() in ("bulk", "junk", "list", "auto_reply")
        or "X-Autoreply" in mail
        or "X-Autorespond" in mail
        or mail.get("Return-Path") == "<>"
    )


def _dead_addresses(report: EmailMessage) -> set[str]:
    """From a delivery status notification (RFC 3464)."""
    return {
        str(part[field]).rpartition(";")[2].strip(" <>").lower()
        for part in report.walk()
        if NO_SUCH_ADDRESS.match(str(part.get("Status", "")))
        for field in ("Original-Recipient", "Final-Recipient")
        if field in part
    }


def _take_report(report: EmailMessage, raw: bytes) -> str:
    """It must be about a mail of this site: sent to its bounce address, or quoting its headers."""
    dead = _dead_addresses(report)
    for member, _purpose in tokens_in(raw.decode(errors="replace")):
        if member.reset_email.lower() in dead:
            Outbox.objects.note_bounce(member)
            return f"Stopped mail to {member.username}."
    return "Ignored a report that is of no hard bounce."


def _text_of(mail: EmailMessage) -> str:
    if not (body := mail.get_body(("plain", "html"))):
        raise Invalid.of(text=_("This mail has no text."))
    try:
        text = body.get_content()[:MAX_TEXT]
    except LookupError:
        raise Invalid.of(
            text=_("This mail is in a character set that the site doesn't know.")
        ) from None
    if body.get_content_subtype() == "html":
        text = markdownify(text)
    return own_words(text)


def _answer(member: User, kind: str, item_id: int, text: str, key: str) -> str:
    throttles.spend("WRITE_RATE", _("Too many requests."), member.id)
    if kind == "m":
        return f"Sent message {PrivateMessage.objects.send(member, item_id, text, idempotency_key=key).id}."
    post_id, parent_id = (
        (item_id, None) if kind == "p" else (Comment.objects.get(item_id).post_id, item_id)
    )
    return f"Added comment {Comment.objects.add(member, post_id, text, parent_id, idempotency_key=key).id}."


def receive(raw: bytes) -> str:
    """Says what it did. A refusal is in the member's language, since the mail server sends it back to them."""
    mail = message_from_bytes(raw, policy=policy.default)
    if mail.get_content_type() == "multipart/report":
        return _take_report(mail, raw)
    if _is_automatic(mail):
        return "Ignored an automatic reply."
    recipients = " ".join(
        str(value) for name in RECIPIENT_HEADERS for value in mail.get_all(name, ())
    )
    for member, purpose in tokens_in(recipients):
        if answers := ANSWERS.fullmatch(purpose):
            with languages.speaking(*member.locale):
                if parseaddr(str(mail.get("From", "")))[1].lower() != member.reset_email.lower():
                    raise Forbidden(_("Reply from the address that the mail was sent to."))
                text = _text_of(mail)
                return _answer(
                    member,
                    answers[1],
                    int(answers[2]),
                    text,
                    digest(f"{mail['Message-ID']} {text}"),
                )
    raise Forbidden(_("This address takes only replies to the site's own mail."))
