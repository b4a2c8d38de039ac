"""A grant is the signed right to listen to one channel, for a while."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple
from urllib.parse import urlencode

from django.conf import settings
from django.core import signing

from accounts.tokens.models import Token, Visit
from yolonews.core import clock
from yolonews.core.errors import Forbidden, Refusal
from yolonews.core.site import Site

from ..models import Board

SALT = "stream"
MAX_CHANNELS = 5


class Grant(NamedTuple):
    channel: str
    token_digest: str  # of the sign-in that asked: when that ends, so does the right
    expires: int


def stream_url(channels: Iterable[str], visit: Visit) -> str:
    expires = int(clock.now() + settings.STREAM_LIFETIME)
    signed = []
    for channel in channels:
        Board.objects.admit_listener(channel, visit.user)
        signed.append(
            signing.Signer(salt=SALT).sign_object(Grant(channel, visit.token_digest, expires))
        )
    return f"{settings.LIVE_URL}/stream?{urlencode({'grant': signed}, doseq=True)}"


def verify(signed: list[str]) -> list[Grant]:
    refusal = Forbidden(
        "This stream address is wrong or has expired. Ask for a new one.", "bad_stream_address"
    )
    try:
        grants = [
            Grant(*signing.Signer(salt=SALT).unsign_object(text)) for text in signed[:MAX_CHANNELS]
        ]
    except signing.BadSignature:
        raise refusal from None
    if not grants or lapsed(grants):
        raise refusal
    return grants


def _admits(site: Site, channel: str, token_digest: str = "") -> bool:
    viewer = Token.objects.owner(token_digest) if token_digest else None
    try:
        Board.objects.admit_listener(channel, viewer)
    except Refusal:
        return False
    return bool(viewer) or not site.is_for_members


def lapsed(grants: Iterable[Grant]) -> set[Grant]:
    """Those that have expired, or whose holder may no longer read the channel."""
    distinct, now, admits = set(grants), clock.now(), partial(_admits, Site.read())
    public = set(filter(admits, {grant.channel for grant in distinct}))
    return {
        g
        for g in distinct
        if g.expires <= now or not (g.channel in public or admits(g.channel, g.token_digest))
    }
