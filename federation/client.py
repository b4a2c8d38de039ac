"""Asks other servers, and writes to them: through the guarded fetcher, and only to hosts that are allowed."""

from contextlib import suppress
from urllib.parse import urlencode

import httpx
from django.conf import settings
from django.utils.translation import gettext as _

from yolonews.core.http import fetching
from yolonews.core.http.fetching import FetchFailed

from .actors.models import Actor
from .hosts.models import Host
from .protocol import signatures
from .protocol.addresses import host_of, is_own, same_origin
from .protocol.documents import CONTENT_TYPE, MAX_SIZE, Document, Malformed

SECONDS = 10
STREAMS = "https://www.w3.org/ns/activitystreams"
ACCEPT = f'{CONTENT_TYPE}, application/ld+json; profile="{STREAMS}"'


def _signed(actor: Actor, url: httpx.URL, body: bytes | None = None) -> dict[str, str]:
    private_key = Actor.objects.with_keys(actor).private_key
    agent = {"User-Agent": f"YOLONews (+{settings.SITE_URL})"}
    return signatures.signed_headers(url, actor.key_id, private_key, body) | agent


def _get(address: str, accept: str, seconds: float, max_size: int = MAX_SIZE) -> httpx.Response:
    def headers(url: httpx.URL) -> dict[str, str]:
        if is_own(str(url)) or not Host.objects.allows(host_of(str(url))):
            raise FetchFailed(_("This site doesn't federate with that host."), 403)
        fetching.require_https(url)
        return _signed(Actor.objects.site(), url) | {"Accept": accept}

    return fetching.fetch(address, max_size=max_size, seconds=seconds, headers=headers)


def fetch(
    address: str, seconds: float = SECONDS, max_size: int = MAX_SIZE, is_id: bool = True
) -> Document:
    """A document counts only if it is served as ActivityPub, at its own id.

    A typed address or a collection's may lead to one, or to a document without an id.
    """
    response = _get(address, ACCEPT, seconds, max_size)
    content_type = response.headers.get("Content-Type", "").lower()
    media_type = content_type.partition(";")[0].strip()
    if media_type != CONTENT_TYPE and not (
        media_type == "application/ld+json" and STREAMS in content_type
    ):
        raise Malformed
    document = Document.parse(response.content)
    if not is_id and document.id not in ("", address):
        return fetch(document.id, seconds, max_size)
    if (is_id and document.id != address) or not same_origin(str(response.url), address):
        raise Malformed
    return document


def _well_known(host: str, path: str) -> Document:
    """A peer in a network that the operator has allowed may do without HTTPS."""
    try:
        response = _get(f"https://{host}/.well-known/{path}", "application/json", SECONDS)
    except FetchFailed as failure:
        if failure.status or not settings.FETCH_ALLOW:
            raise
        response = _get(f"http://{host}/.well-known/{path}", "application/json", SECONDS)
    return Document.parse(response.content)


def actors_called(name: str) -> list[str]:
    """By WebFinger. On Lemmy, a person and a community can share a `name@host`."""
    answer = _well_known(
        name.partition("@")[2].lower(), f"webfinger?{urlencode({'resource': f'acct:{name}'})}"
    )
    return [link.link for link in answer.all("links") if link.text("rel") == "self" and link.link][
        :3
    ]


def software_of(host: str) -> str:
    """By NodeInfo. It is empty if the host doesn't say."""
    with suppress(FetchFailed, Malformed):
        for link in _well_known(host, "nodeinfo").all("links"):
            if "nodeinfo.diaspora.software" in link.text("rel") and host_of(link.link) == host:
                info = Document.parse(_get(link.link, "application/json", SECONDS).content)
                return info.first("software").text("name")[:30].lower()
    return ""


def send(actor: Actor, inbox: str, body: bytes) -> fetching.Answer:
    return fetching.post(
        inbox, body, _signed(actor, httpx.URL(inbox), body), SECONDS, https_only=True
    )
