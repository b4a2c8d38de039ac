"""Hands one mail to the server, and tells a refusal for good from one for now (RFC 5321, 4.2.1)."""

from contextlib import suppress
from smtplib import SMTPRecipientsRefused, SMTPResponseException

from django.core.mail import EmailMessage, get_connection

from yolonews.core.background.queues import PermanentFailure


def _is_permanent(error: OSError) -> bool:
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    return isinstance(error, SMTPResponseException) and error.smtp_code >= 500


def send(address: str, subject: str, body: str) -> None:
    connection = get_connection()
    # RFC 3834: this keeps out-of-office replies away.
    message = EmailMessage(
        subject, body, to=[address], headers={"Auto-Submitted": "auto-generated"}
    )
    try:
        connection.open()
        connection.send_messages([message])
    except OSError as error:
        if _is_permanent(error):
            raise PermanentFailure(f"The mail server refused it: {error}") from None
        raise
    finally:
        with suppress(OSError):  # a mail that was taken is sent, however the goodbye goes
            connection.close()
