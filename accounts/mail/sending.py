"""Hands mail to the server, and tells a refusal for good from one for now (RFC 5321, 4.2.1)."""

import threading
from contextlib import suppress
from email.header import Header
from email.utils import parseaddr
from smtplib import SMTPDataError, SMTPRecipientsRefused
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.utils.translation import gettext as _

from yolonews.core.background.queues import PermanentFailure

from ..outbox.models import Outbox
from . import failures

# RFC 3834: this keeps out-of-office replies away.
AUTOMATIC = {"Auto-Submitted": "auto-generated"}
TEST_TIMEOUT = 15


class NoSuchAddress(PermanentFailure):
    pass


class _PerThread(threading.local):
    connection: Any = None


_thread = _PerThread()


def hang_up() -> None:
    connection, _thread.connection = _thread.connection, None
    with suppress(OSError):  # a mail that was taken is sent, however the goodbye goes
        if connection:
            connection.close()


def _connection() -> Any:
    """The one that this thread last used, unless the server has hung up since."""
    if smtp := getattr(_thread.connection, "connection", None):
        with suppress(OSError):
            if smtp.noop()[0] == 250:
                return _thread.connection
    hang_up()
    _thread.connection = get_connection()
    _thread.connection.open()
    return _thread.connection


def _answer_in(error: OSError) -> tuple[int, str]:
    """The code is 0 unless the server refused the recipient or the mail itself."""
    if isinstance(error, SMTPRecipientsRefused):
        code, words = next(iter(error.recipients.values()))
    elif isinstance(error, SMTPDataError):
        code, words = error.smtp_code, error.smtp_error  # type: ignore[assignment]
    else:
        return 0, str(error)
    return code, f"{code} {words.decode(errors='replace')}"


def _as_text(subject: str) -> str:
    """A mail program would decode `=?…?=` in a subject, unless that is itself encoded."""
    if "=?" not in subject:
        return subject
    return " ".join(Header(subject, "utf-8", header_name="Subject").encode().split())


def deliver(message: EmailMessage) -> None:
    """A refusal of the site itself, such as of its sender or for a quota, is no reason to drop a mail."""
    message.subject = _as_text(str(message.subject))
    name = f"{message.to} {message.subject}"
    Outbox.objects.wait_for_turn()
    try:
        _connection().send_messages([message])
    except OSError as error:
        hang_up()
        code, answer = _answer_in(error)
        if code >= 500 and failures.refuses_dead_recipient(answer):
            raise NoSuchAddress(f"The mail server refused it: {answer}") from None
        if code >= 500 and failures.is_about_this_mail(answer):
            raise PermanentFailure(f"The mail server refused it: {answer}") from None
        Outbox.objects.note_error(name, answer.replace(message.to[0], "…"))
        raise
    Outbox.objects.note_sent(name)


def send(address: str, subject: str, body: str) -> None:
    deliver(EmailMessage(subject, body, to=[address], headers=dict(AUTOMATIC)))


def try_out(address: str, subject: str, body: str) -> tuple[bool, str]:
    """Sends one at once. Tells whether the server took it, and what it said."""
    message: Any = EmailMessage(subject, body, to=[address], headers=dict(AUTOMATIC))
    connection: Any = get_connection(timeout=TEST_TIMEOUT)
    if not hasattr(connection, "host"):
        return False, _("No mail server is set, so mail is only printed. Set YOLONEWS_EMAIL_URL.")
    try:
        connection.open()
        smtp = connection.connection
        smtp.ehlo_or_helo_if_needed()
        # Notifications come from the address for bounces, which a server may refuse alone.
        bounces = settings.REPLY_ADDRESS.replace("@", "+test@")
        for sender in filter(None, (bounces, parseaddr(message.from_email)[1])):
            smtp.rset()
            code, answer = smtp.mail(sender)
            if code < 300:
                code, answer = smtp.rcpt(address)
            if code >= 300:
                break
        else:
            code, answer = smtp.data(message.message().as_bytes(linesep="\r\n"))
        return code < 300, f"{code} {answer.decode(errors='replace')}"
    except (OSError, UnicodeError) as error:
        return False, str(error)
    finally:
        with suppress(OSError):
            connection.close()
