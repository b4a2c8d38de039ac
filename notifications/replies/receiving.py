"""Takes one incoming mail: a member's reply, a bounce, or something automatic to ignore."""

from email.message import Message

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.outbox.models import Outbox
from yolonews.core import languages
from yolonews.core.errors import Forbidden, Invalid
from yolonews.core.http import throttles
from yolonews.core.store.manager import digest

from ..mail_drafts.models import MailDraft
from ..mailings.tokens import tokens_in
from . import bounces, incoming, privacy
from .answering import Target
from .quotations import own_words


def _is_from(member: User, mail: Message) -> bool:
    return incoming.sender(mail) == member.reset_email.lower()


def _take_automatic(mail: Message, raw: bytes) -> str:
    """A bounce must be about a mail of this site: sent to its bounce address, or quoting its headers."""
    for member, _purpose in tokens_in(raw[: incoming.MAX_TEXT_SIZE].decode(errors="replace")):
        is_out_of_office = _is_from(member, mail) and not bounces.is_report(mail)
        if not is_out_of_office and bounces.says_dead(mail, member.reset_email):
            Outbox.objects.note_bounce(member)
            return f"Stopped mail to {member.username}."
    return "Ignored an automatic mail that tells of no dead address."


def _take_reply(mail: Message, target: Target) -> str:
    member = target.member
    if not _is_from(member, mail):
        raise Forbidden(_("Reply from the address that the mail was sent to."))
    if not (whole := incoming.text_of(mail)).strip():
        raise Invalid.of(text=_("This mail has no text."))
    throttles.spend("WRITE_RATE", _("Too many requests."), member.id)
    original, addresses = target.original(), target.private_addresses
    reply = own_words(whole, original)
    key = digest(repr((incoming.header(mail, "Message-ID"), whole)))
    if reply.is_in_doubt or privacy.has_private(reply.text, addresses, original):
        text, whole = (privacy.masked(each, addresses) for each in (reply.text, whole))
        return f"Kept draft {MailDraft.objects.keep(target, key, text, whole)}."
    answer = target.answer(reply.text, key)
    return f"Sent message {answer.id}." if target.kind == "m" else f"Added comment {answer.id}."


def receive(raw: bytes) -> str:
    """Says what it did. A refusal is in the member's language, since the mail server sends it back to them."""
    mail = incoming.parse(raw)
    tokens = list(tokens_in(incoming.recipients(mail)))
    target = next(filter(None, (Target.of(*token) for token in tokens)), None)
    # A member may well be a postmaster.
    is_from_daemon = not any(_is_from(member, mail) for member, _purpose in tokens) and (
        bounces.is_from_daemon(mail) or any(purpose == "bounce" for _member, purpose in tokens)
    )
    if incoming.is_automatic(mail) or bounces.is_report(mail) or is_from_daemon:
        return _take_automatic(mail, raw)
    if not target:
        raise Forbidden(_("This address takes only replies to the site's own mail."))
    with languages.speaking(*target.member.locale):
        return _take_reply(mail, target)
