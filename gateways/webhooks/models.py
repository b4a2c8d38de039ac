from __future__ import annotations

import re
import secrets
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from math import inf
from typing import ClassVar

import orjson
from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import Role, User
from posts.validation import clean_tags
from yolonews.core import clock, languages
from yolonews.core.background import queues
from yolonews.core.http import fetching, to_json
from yolonews.core.store.manager import Manager, once
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import Unacceptable, Validation, clean_choice, clean_line

from . import keys
from .payloads import payload_of

EVENTS = ("post.created", "comment.created", "user.created", "report.created")
FORMATS = ("json", "chat")


@dataclass(frozen=True)
class Delivery:
    event: str
    time: float
    status: int  # 0 if there was no answer
    error: str
    retry_after: float = 0

    @property
    def succeeded(self) -> bool:
        return 200 <= self.status < 300

    @property
    def created_at(self) -> datetime:
        return clock.as_datetime(self.time)


@dataclass(frozen=True)
class Webhook:
    objects: ClassVar[WebhookManager]

    id: int
    url: str
    events: list[str]
    format: str
    tags: list[str]
    secret: str
    paused_until: float = 0  # as its `Retry-After` asked; infinite once it has answered 410

    @property
    def disabled(self) -> bool:
        return self.paused_until == inf

    @property
    def shown_url(self) -> str:
        return re.sub(r"(?<=//)([^/:@]*):[^/]*@", r"\1:…@", self.url, count=1)


ADD = Script("gateways/webhooks/add")
REMOVE = Script("gateways/webhooks/remove")
RECORD = Script("gateways/webhooks/record")


def _clean_url(text: str) -> str:
    """As typed, since its path is often a secret."""
    url = clean_line(text, _("address"), settings.MAX_URL_LENGTH)
    if not url.startswith(("https://", "http://")) or " " in url:
        raise Unacceptable(
            _("That isn't a web address. It should look like https://example.org/page.")
        )
    try:
        fetching.check_address(url)
    except fetching.FetchFailed as failure:
        raise Unacceptable(str(failure)) from None
    return url


def _clean_events(events: Iterable[str]) -> list[str]:
    if not (chosen := sorted({clean_choice(event, _("event"), EVENTS) for event in events})):
        raise Unacceptable(_("Choose at least one event."))
    return chosen


class WebhookManager(Manager[Webhook]):
    noun = "webhook"

    def _stored(self) -> dict[int, Webhook]:
        found, pauses = (
            self.pipeline().hgetall(keys.webhooks()).hgetall(keys.paused_webhooks()).execute()
        )
        return {
            int(id_): Webhook(
                int(id_), **orjson.loads(details), paused_until=float(pauses.get(id_, 0))
            )
            for id_, details in found.items()
        }

    def all(self, admin: User) -> list[Webhook]:
        admin.require(Role.ADMIN)
        return [hook for _id, hook in sorted(self._stored().items())]

    def get(self, admin: User, webhook_id: int) -> Webhook:
        admin.require(Role.ADMIN)
        return self.found(self._stored().get(webhook_id))

    def add(
        self,
        admin: User,
        url: str,
        events: Iterable[str],
        format: str = "json",
        tags: str | Iterable[str] = (),
        *,
        idempotency_key: str = "",
    ) -> Webhook:
        admin.require(Role.ADMIN)
        with Validation() as check:
            details = {
                "url": check("url", _clean_url, url),
                "events": check("events", _clean_events, events),
                "format": check("format", clean_choice, format, _("format"), FORMATS),
                "tags": check("tags", clean_tags, tags),
                "secret": f"whsec_{b64encode(secrets.token_bytes(24)).decode()}",
            }
        stored = orjson.dumps(details).decode()
        return self.get(
            admin,
            int(
                ADD(actor=admin.id, webhook=stored, once=once(idempotency_key, admin.id, "webhook"))
            ),
        )

    def remove(self, admin: User, webhook_id: int) -> None:
        admin.require(Role.ADMIN)
        REMOVE(actor=admin.id, id=webhook_id)

    def deliveries(self, webhook: Webhook) -> list[Delivery]:
        return [
            Delivery(**orjson.loads(each))
            for each in self.redis.lrange(keys.deliveries(webhook.id), 0, -1)
        ]

    def queue(self, event: str, subject: int, time: float, kind: str = "") -> None:
        wanting = [
            hook for hook in self._stored().values() if event in hook.events and not hook.disabled
        ]
        payload = payload_of(event, subject, kind) if wanting else None
        for hook in wanting:
            if payload and (
                not hook.tags or payload.tags is None or set(hook.tags) & set(payload.tags)
            ):
                queues.hooks.put(
                    "WebhookDue",
                    time,
                    webhook_id=hook.id,
                    event=event,
                    subject=subject,
                    time=time,
                    kind=kind,
                )

    def deliver(
        self, webhook_id: int, event: str, subject: int, time: float, kind: str = ""
    ) -> Delivery | None:
        """One attempt. None if the webhook, or what it would tell of, is gone."""
        from standardwebhooks import Webhook as Signer

        with languages.speaking(settings.LANGUAGE):
            hook, payload = self._stored().get(webhook_id), payload_of(event, subject, kind)
        if not (hook and payload) or (hook.disabled and event != "ping"):
            return None
        if (wait := hook.paused_until - clock.now()) > 0 and event != "ping":
            raise queues.TryLater(f"Webhook {hook.id} has asked for a pause.", wait)
        in_json = {"type": event, "timestamp": clock.as_datetime(time), "data": payload.data}
        body = to_json(payload.for_chat() if hook.format == "chat" else in_json)
        message_id = f"msg_{hook.id}_{event.replace('.', '_')}_{subject}_{int(time * 1000)}"
        sent = clock.as_datetime(clock.now())
        headers = {
            "Content-Type": "application/json",
            "webhook-id": message_id,
            "webhook-timestamp": str(int(sent.timestamp())),
            "webhook-signature": Signer(hook.secret).sign(message_id, sent, body.decode()),
        }
        try:
            with languages.speaking("en"):  # the error is stored
                status, wait = fetching.post(hook.url, body, headers)
            delivery = Delivery(event, clock.now(), status, "", min(wait, clock.DAY))
        except fetching.FetchFailed as failure:
            delivery = Delivery(event, clock.now(), 0, str(failure))
        RECORD(id=hook.id, delivery=delivery)
        return delivery

    def try_out(self, admin: User, webhook_id: int) -> Delivery:
        delivery = self.deliver(self.get(admin, webhook_id).id, "ping", 0, clock.now())
        assert delivery
        return delivery


Webhook.objects = WebhookManager()
