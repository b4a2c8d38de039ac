"""Writes and sends one mail to a member, as text and HTML, with its way to unsubscribe."""

from collections.abc import Sequence
from email.utils import formataddr, parseaddr
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string

from accounts.mail import sending
from accounts.models import User
from accounts.outbox.models import Outbox
from yolonews.core.http.paths import path_to
from yolonews.core.site import Site

from .tokens import address_for, token_for


def message_id(name: str) -> str:
    return f"<{name}@{urlsplit(settings.SITE_URL).hostname}>"


def send(
    member: User,
    topic: str,
    subject: str,
    template: str,
    name: str,
    follows: Sequence[str] = (),
    answers: str = "",
    **context: object,
) -> None:
    """Call it in the member's language.

    `name` makes the `Message-ID`, so that a repeat is known for one. `follows` names the mails of its thread,
    and `answers` is what a reply to it does.
    """
    site = Site.read().translated()
    unsubscribe = settings.SITE_URL + path_to("unsubscribe", token_for(member, topic))
    reply_to = [address_for(member, answers)] if answers and settings.REPLY_ADDRESS else []
    sender_name, sender = parseaddr(settings.DEFAULT_FROM_EMAIL)
    headers = sending.AUTOMATIC | {
        "From": formataddr((sender_name or site.name, sender)),
        "Message-ID": message_id(name),
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    if follows:
        headers |= {
            "References": " ".join(map(message_id, follows)),
            "In-Reply-To": message_id(follows[-1]),
        }
    context |= {
        "site": site,
        "member": member,
        "unsubscribe": unsubscribe,
        "can_reply": bool(reply_to),
    }
    text, html = (
        render_to_string(f"notifications/mailings/{template}.{kind}", context)
        for kind in ("txt", "html")
    )
    message = EmailMultiAlternatives(
        " ".join(f"[{site.name}] {subject}".split()),
        text,
        address_for(member, "bounce") if settings.REPLY_ADDRESS else sender,  # where a bounce goes
        [member.notice_email],
        reply_to=reply_to,
        headers=headers,
    )
    message.attach_alternative(html, "text/html")
    try:
        sending.deliver(message)
    except sending.NoSuchAddress:
        Outbox.objects.note_bounce(member)
