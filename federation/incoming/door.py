"""Verifies what is posted to the inbox, and stores it for a worker. Nothing is stored of a sender who isn't verified."""

from functools import lru_cache

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from yolonews.core.errors import TooLarge, Unavailable
from yolonews.core.http import client_address, throttles
from yolonews.core.http.concurrency import Limiter
from yolonews.core.http.fetching import FetchFailed
from yolonews.core.wording import refusal

from .. import client
from ..actors.models import Peer
from ..hosts.models import Host
from ..mirrors.models import Mirror
from ..protocol.addresses import host_of, is_own, same_origin
from ..protocol.documents import ITEM_TYPES, MAX_SIZE, Document, Malformed, RemoteActor
from ..protocol.signatures import BadSignature, Cavage, Rfc9421, signature_of
from .models import Incoming

DIRECT = (
    "Create",
    "Update",
    "Delete",
    "Undo",
    "Like",
    "Dislike",
    "PollVote",
    "Flag",
    "Follow",
    "Accept",
    "Reject",
)
ANNOUNCED = (
    "Create",
    "Update",
    "Delete",
    "Undo",
    "Like",
    "Dislike",
    "Lock",
    "Add",
    "Remove",
    "Block",
)
KEY_SECONDS = 5

BUSY = gettext_lazy("The site is busy fetching keys. Try again in a moment.")

_fetching = Limiter(2, BUSY)


@lru_cache(256)
def _fetching_from(host: str) -> Limiter:
    """So that a slow host leaves a place for the others."""
    return Limiter(1, BUSY)


def announced_by(group: str, announcement: Document) -> list[Incoming]:
    """What isn't an activity is fetched by its id. What this site sent comes back, and is left alone."""
    found = []
    for each in announcement.all("object"):
        if each.type in ANNOUNCED and same_origin(each.id, each.actor) and not is_own(each.actor):
            found.append(Incoming(group, each.fields, is_announced=True))
        elif each.type in ("", *ITEM_TYPES) and each.id and not is_own(each.id):
            found.append(
                Incoming(group, {"type": "Announce", "object": each.id}, is_announced=True)
            )
    return found


def _withdrawn_by(group: str, undo: Document) -> list[Incoming]:
    """NodeBB tells in no other way that a topic from another host was removed."""
    removal = {"id": undo.id, "type": "Delete", "actor": group, "object": undo.object.object.id}
    return [Incoming(group, removal, is_announced=True)] if removal["object"] else []


def _is_leaving(activity: Document) -> bool:
    return activity.type == "Delete" and activity.object.id == activity.actor


def _wanted(activity: Document) -> list[Incoming]:
    if activity.type == "Announce":
        return announced_by(activity.actor, activity) if Mirror.objects.of(activity.actor) else []
    if activity.type == "Undo" and activity.object.type == "Announce":
        return _withdrawn_by(activity.actor, activity) if Mirror.objects.of(activity.actor) else []
    if activity.type not in DIRECT or (
        _is_leaving(activity) and not Peer.objects.is_known(activity.actor)
    ):
        return []
    written = activity.object
    is_poll_answer = (
        written.text("name")
        and is_own(written.address("inReplyTo"))
        and not written.text("content")
    )
    if (
        written.type in (*ITEM_TYPES, "ChatMessage")
        and activity.type in ("Create", "Update")
        and not (written.is_public or is_poll_answer)
    ):
        return []
    return [Incoming(activity.actor, activity.fields)]


def _verify(request: HttpRequest, signature: Cavage | Rfc9421, activity: Document) -> None:
    """The key is taken from the actor's own document, and never from where the signature says it is."""
    if (peer := Peer.objects.remembered(activity.actor)) and signature.key_id in peer.keys:
        try:
            return signature.verify(peer.keys[signature.key_id])
        except BadSignature:
            pass  # it may have a new key
    throttles.spend("KEY_FETCH_RATE", _("Too many requests."), client_address(request))
    try:
        with _fetching_from(host_of(activity.actor)), _fetching:
            peer = RemoteActor.read(client.fetch(activity.actor, KEY_SECONDS))
    except FetchFailed as failure:
        if failure.status == 410 and _is_leaving(activity):
            return None  # its own server says so
        if 400 <= failure.status < 500 and failure.status not in (408, 429):
            raise BadSignature("keyId") from None
        raise Unavailable(_("Your key can't be fetched."), retry_after=60) from None
    except Malformed:
        raise BadSignature("keyId") from None
    signature.verify(peer.keys.get(signature.key_id, ""))
    return Peer.objects.remember(
        peer, is_stranger=not (Mirror.objects.of(peer.id) or Peer.objects.has_ties(peer.id))
    )


def let_in(request: HttpRequest) -> None:
    if len(request.body) > MAX_SIZE:
        raise TooLarge(_("An activity can have at most 1 MB."))
    signature, activity = signature_of(request), Document.parse(request.body)
    if not (activity.actor and activity.id):
        raise Malformed
    if is_own(activity.actor) or not all(
        same_origin(activity.actor, each) for each in (activity.id, signature.key_id)
    ):
        raise BadSignature("origin")
    if not Host.objects.allows(host := host_of(activity.actor)):
        raise refusal("host_not_allowed")
    if wanted := _wanted(activity):
        _verify(request, signature, activity)
        Incoming.objects.take(host, wanted)
