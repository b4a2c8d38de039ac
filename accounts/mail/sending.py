"""Hands mail to the server, and tells a refusal for good from one for now (RFC 5321, 4.2.1)."""

import re
import threading
from contextlib import suppress
from email.utils import parseaddr
from smtplib import SMTPDataError, SMTPRecipientsRefused
from typing import Any

from django.core.mail import EmailMessage, get_connection
from django.utils.translation import gettext as _

from yolonews.core.background.queues import PermanentFailure

from ..outbox.models import Outbox

# RFC 3834: this keeps out-of-office replies away.
AUTOMATIC = {"Auto-Submitted": "auto-generated"}
# RFC 3463: only these statuses are about the recipient's address.
NO_SUCH_ADDRESS = re.compile(r"\b5\.(1\.([1236]|10)|2\.1)\b")
ABOUT_THE_SENDER = re.compile(r"\b5\.1\.[78]\b")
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


def _as_permanent(error: OSError) -> PermanentFailure | None:
    """A refused login or sender is for the operator to mend, so the mail waits."""
    problem = f"The mail server refused it: {error}"
    if isinstance(error, SMTPRecipientsRefused):
        if any(code < 500 for code, _text in error.recipients.values()):
            return None
        if ABOUT_THE_SENDER.search(problem):
            return None
        return (NoSuchAddress if NO_SUCH_ADDRESS.search(problem) else PermanentFailure)(problem)
    is_permanent = isinstance(error, SMTPDataError) and error.smtp_code >= 500
    return PermanentFailure(problem) if is_permanent else None


def deliver(message: EmailMessage) -> None:
    Outbox.objects.wait_for_turn()
    try:
        _connection().send_messages([message])
    except OSError as error:
        hang_up()
        if not isinstance(error, SMTPRecipientsRefused):  # that one names a member's address
            Outbox.objects.note_error(error)
        raise _as_permanent(error) or error from None
    Outbox.objects.note_error(None)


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
        code, answer = smtp.mail(parseaddr(message.from_email)[1])
        if code < 300:
            code, answer = smtp.rcpt(address)
        if code < 300:
            code, answer = smtp.data(message.message().as_bytes(linesep="\r\n"))
        return code < 300, f"{code} {answer.decode(errors='replace')}"
    except (OSError, UnicodeError) as error:
        return False, str(error)
    finally:
        with suppress(OSError):
            connection.close()
