from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import ClassVar

import orjson
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.mail import sending
from accounts.models import User
from posts.comments.models import Comment
from yolonews.core import clock, languages
from yolonews.core.errors import Invalid, Refusal, TooLarge
from yolonews.core.http.paths import path_to
from yolonews.core.store.manager import Manager
from yolonews.core.store.scripts import Script
from yolonews.core.text import formats

from ..conversations.models import PrivateMessage
from ..replies import privacy
from ..replies.answering import Target
from . import keys


@dataclass(frozen=True)
class MailDraft:
    """A reply by mail that was not posted, since the site couldn't be sure which words were meant."""

    objects: ClassVar[MailDraftManager]

    id: str
    target: Target
    text: str  # the site's best guess
    mail: str
    time: float

    @property
    def path(self) -> str:
        return path_to("mail_draft", self.id)

    @property
    def created_at(self) -> datetime:
        return clock.as_datetime(self.time)

    @property
    def is_private(self) -> bool:
        return self.target.kind == "m"

    @cached_property
    def title(self) -> str:
        """Empty if what it answers has gone."""
        try:
            return self.target.read()[0]
        except Refusal:
            return ""


KEEP = Script("notifications/mail_drafts/keep")
DISCARD = Script("notifications/mail_drafts/discard")
MAX_DRAFTS = 10
MAX_LENGTH = 100_000
LIFETIME = 30 * clock.DAY


def _from_json(member: User, draft_id: str, stored: str) -> MailDraft:
    record = orjson.loads(stored)
    target = Target(member, record["answers"][0], int(record["answers"][1:]))
    return MailDraft(draft_id, target, record["text"], record["mail"], record["time"])


class MailDraftManager(Manager[MailDraft]):
    noun = "mail_draft"

    def of(self, member: User) -> list[MailDraft]:
        stored = self.redis.hgetall(keys.mail_drafts(member.id))
        return sorted((_from_json(member, *each) for each in stored.items()), key=lambda d: -d.time)

    def fetch(self, member: User, draft_id: str) -> MailDraft | None:
        stored = self.redis.hget(keys.mail_drafts(member.id), draft_id)
        return _from_json(member, draft_id, stored) if stored else None

    def get(self, member: User, draft_id: str) -> MailDraft:
        return self.found(self.fetch(member, draft_id))

    def keep(self, target: Target, mail_digest: str, text: str, mail: str) -> str:
        """Gives its id, which is the same if the mail is delivered twice."""
        if len(mail) > MAX_LENGTH:
            raise TooLarge(
                _("A mail's text can be at most %(size)s.") % {"size": formats.size(MAX_LENGTH)}
            )
        draft, draft_id = {"answers": target.purpose, "text": text, "mail": mail}, mail_digest[:16]
        KEEP(actor=target.member.id, id=draft_id, draft=draft, limit=MAX_DRAFTS, lifetime=LIFETIME)
        return draft_id

    def send_link(self, user_id: int, draft_id: str) -> None:
        member = User.objects.get(user_id)
        with languages.speaking(*member.locale):
            if member.reset_email and (draft := self.fetch(member, draft_id)):
                context = {
                    "draft": draft,
                    "link": settings.SITE_URL + draft.path,
                    "lifetime": LIFETIME,
                }
                body = render_to_string("notifications/mail_drafts/link.txt", context)
                sending.send(member.reset_email, _("Your reply has not been sent yet"), body)

    def confirm(
        self, member: User, draft_id: str, text: str | None = None
    ) -> Comment | PrivateMessage:
        draft = self.get(member, draft_id)
        text = draft.text if text is None else text
        if privacy.has_secret(text):
            raise Invalid.of(
                text=_(
                    "This has a link or address that would let others act in your name. Take it out."
                )
            )
        answer = draft.target.answer(text, f"draft {draft.id}")
        self.discard(member, draft_id)
        return answer

    def discard(self, member: User, draft_id: str) -> None:
        DISCARD(user=member.id, id=draft_id)


MailDraft.objects = MailDraftManager()
