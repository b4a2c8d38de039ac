import asyncio
import re
import threading
from contextlib import contextmanager
from email import message_from_bytes, policy
from urllib.parse import urlsplit

import pytest
from aiosmtpd.controller import Controller

from yolonews.core.background import events

from .services import use_mail
from .sites import free_port


class Inbox:
    def __init__(self):
        self.port, self.mails, self.reply = free_port(), [], "250 OK"
        self.url = f"smtp://127.0.0.1:{self.port}"

        self.attempts, self.recipient_reply, self.goodbye = 0, "250 OK", "221 Bye"
        self.offered, self.refused_senders = [], None
        self.may_answer = threading.Event()
        self.may_answer.set()

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.attempts += 1
        if self.refused_senders and envelope.mail_from.startswith(self.refused_senders):
            return "553 5.7.1 Sender address rejected"
        envelope.rcpt_tos.append(address)
        return self.recipient_reply

    async def handle_QUIT(self, server, session, envelope):
        return self.goodbye

    async def handle_DATA(self, server, session, envelope):
        self.offered.append(message_from_bytes(envelope.content)["Message-ID"])
        await asyncio.to_thread(self.may_answer.wait)
        if self.reply.startswith("250"):
            mail = message_from_bytes(envelope.content, policy=policy.default)
            mail.sender, mail.peer = envelope.mail_from, session.peer
            self.mails.append(mail)
        return self.reply

    def collect(self):
        """The mails since the last time, once the workers have had their turn."""
        events.drain()
        mails, self.mails = self.mails, []
        return mails

    def link(self):
        (mail,) = self.collect()
        return link_in(mail.get_content())


@contextmanager
def smtp_server(**options):
    inbox = Inbox()
    controller = Controller(inbox, "127.0.0.1", inbox.port, server_hostname="mail", **options)
    controller.start()
    try:
        yield inbox
    finally:
        controller.stop()


def text_of(mail, kind="plain"):
    return mail.get_body((kind,)).get_content().replace("\r", "")


def link_in(text):
    return urlsplit(re.search(r"http\S+/(confirm|reset)/\w+", text)[0]).path


def token_of(link):
    return link.rpartition("/")[2]


def give_address(person, inbox, address=None):
    """Sets and confirms it."""
    person.set_email(address or f"{person.name}@example.org")
    person.api("POST", "auth/confirm-email/", {"token": token_of(inbox.link())})


@pytest.fixture
def inbox(settings):
    with smtp_server() as inbox:
        use_mail(settings, EMAIL_URL=inbox.url)
        yield inbox
