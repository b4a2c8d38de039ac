"""Web Push. The guarded fetcher sends it, since a member gives the address."""

from __future__ import annotations

import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass
from typing import Any, ClassVar
from urllib.parse import urlsplit

import orjson
from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.tokens.models import Scope, Token, Visit
from yolonews.core import clock, languages
from yolonews.core.background import queues
from yolonews.core.caching import Cache
from yolonews.core.errors import Invalid
from yolonews.core.http import fetching
from yolonews.core.http.paths import path_to
from yolonews.core.store.manager import Manager, digest
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import shortened

from ..inbox.models import Notification
from . import keys

ADD = Script("notifications/webpush/add")
MAX_ENDPOINT_LENGTH = 2000
GONE = (404, 410)
SIGNATURE_LIFETIME = 12 * 3600  # RFC 8292 allows at most a day

_tokens: Cache[tuple[float, str]] = Cache(megabytes=1)


@dataclass(frozen=True)
class Subscription:
    objects: ClassVar[SubscriptionManager]

    id: str
    endpoint: str
    keys: dict[str, str]
    name: str
    token: str  # of the sign-in that made it, with which it ends

    @property
    def device(self) -> str:
        return Token("", self.name, "", 0, 0).device

    def encrypted(self, content: bytes) -> bytes:
        # Here, since they are large and seldom needed.
        import http_ece
        from cryptography.hazmat.primitives.asymmetric import ec

        device, secret = (urlsafe_b64decode(self.keys[name] + "==") for name in ("p256dh", "auth"))
        one_time_key = ec.generate_private_key(ec.SECP256R1())
        return bytes(
            http_ece.encrypt(content, private_key=one_time_key, dh=device, auth_secret=secret)
        )


def _base64(content: bytes) -> str:
    return urlsafe_b64encode(content).decode().rstrip("=")


def _vapid(private_key: str) -> Any:
    from py_vapid import Vapid

    return Vapid.from_raw(private_key.encode())


def _token(private_key: str, service: str) -> str:
    """Apple asks for no more than one new token an hour."""
    made, token = _tokens.get((private_key, service)) or (0.0, "")
    if clock.now() > made + clock.HOUR:
        token = _new_token(private_key, service)
        _tokens.put((private_key, service), (clock.now(), token), 1000)
    return token


def _new_token(private_key: str, service: str) -> str:
    claims = {
        "aud": service,
        "sub": f"mailto:noreply@{urlsplit(settings.SITE_URL).hostname}",
        "exp": int(clock.now()) + SIGNATURE_LIFETIME,
    }
    vapid = _vapid(private_key)
    vapid.conf["no-strict"] = True  # or it refuses a site whose host is an IP address
    return str(vapid.sign(claims)["Authorization"])


class SubscriptionManager(Manager[Subscription]):
    def _private_key(self) -> str:
        if not self.redis.exists(keys.vapid_key()):
            # The first byte keeps it below the curve's order.
            self.redis.setnx(keys.vapid_key(), _base64(b"\x7f" + secrets.token_bytes(31)))
        return str(self.redis.get(keys.vapid_key()))

    def public_key(self) -> str:
        from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

        key = _vapid(self._private_key()).public_key
        return _base64(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))

    def of(self, member: User) -> list[Subscription]:
        stored = sorted(self.redis.hgetall(keys.push_subscriptions(member.id)).items())
        found = (Subscription(id_, **orjson.loads(details)) for id_, details in stored)
        return [each for each in found if Token.objects.owner(each.token)]

    def add(self, visit: Visit, endpoint: str, its_keys: dict[str, str], name: str) -> Subscription:
        assert visit.user
        is_address = endpoint.startswith(("https://", "http://")) and endpoint.isascii()
        if not is_address or len(endpoint) > MAX_ENDPOINT_LENGTH:
            raise Invalid.of(endpoint=_("It is not a web address."))
        details: dict[str, Any] = {
            "endpoint": endpoint,
            "keys": its_keys,
            "name": name[:200],
            "token": visit.token_digest,
        }
        subscription = Subscription(digest(endpoint)[:16], **details)
        try:
            subscription.encrypted(b"test")
        except Exception:  # the libraries have several of their own
            raise Invalid.of(keys=_("These are not the keys of a push subscription.")) from None
        self._drop_ended(visit.user)
        ADD(actor=visit.user.id, id=subscription.id, subscription=details)
        return subscription

    def remove(self, member: User, subscription_id: str) -> None:
        self.redis.hdel(keys.push_subscriptions(member.id), subscription_id)

    def _drop_ended(self, member: User) -> list[Subscription]:
        """Gives the others."""
        stored, alive = self.redis.hkeys(keys.push_subscriptions(member.id)), self.of(member)
        for ended in set(stored) - {each.id for each in alive}:
            self.remove(member, ended)
        return alive

    def queue(self, user_id: int, notification_id: int) -> None:
        """One task for each device, so that one which fails is retried alone."""
        member = User.objects.get(user_id)
        if note := Notification.objects.fetch(member, notification_id):
            for each in self._drop_ended(member):
                queues.hooks.put(
                    "PushDue", note.time, user_id=user_id, notification_id=note.id, device=each.id
                )

    def push(self, user_id: int, notification_id: int, device: str) -> None:
        member = User.objects.get(user_id)
        subscription = next((each for each in self.of(member) if each.id == device), None)
        with languages.speaking(*member.locale):
            note = Notification.objects.fetch(member, notification_id)
            if not (subscription and note) or note.read:
                return
            tokens = (
                each for each in Token.objects.of(member) if each.digest == subscription.token
            )
            if not any(each.scopes is None or Scope.MESSAGES in each.scopes for each in tokens):
                note = note.without_messages()
            body = shortened("\n".join(filter(None, (note.title, note.excerpt))), 400)
            url = settings.SITE_URL + path_to("notification", note.id)
            content = orjson.dumps(
                {"title": note.heading, "body": body, "url": url, "tag": str(note.id)}
            )
        service = urlsplit(subscription.endpoint)
        token = _token(self._private_key(), f"{service.scheme}://{service.netloc}")
        headers = {"TTL": str(clock.DAY), "Content-Encoding": "aes128gcm", "Authorization": token}
        status, wait = fetching.post(
            subscription.endpoint, subscription.encrypted(content), headers
        )
        if status in GONE:
            self.remove(member, device)
        elif status == 429 or status >= 500:
            raise queues.TryLater(f"The push service answered with status {status}.", wait)
        elif status >= 300:
            raise queues.PermanentFailure(f"The push service answered with status {status}.")


Subscription.objects = SubscriptionManager()
