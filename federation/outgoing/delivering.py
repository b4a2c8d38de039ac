"""Sends what waits in a host's lane, in order."""

import logging

from django.utils.translation import gettext as _

from yolonews.core import languages
from yolonews.core.caching import Cache, Topic, Versions
from yolonews.core.errors import Refusal, Unavailable
from yolonews.core.http import to_json
from yolonews.core.http.fetching import FetchFailed
from yolonews.core.store.outages import as_refusal

from .. import client
from ..actors.models import Actor
from ..hosts.models import Host
from ..models import Lanes
from ..protocol.documents import CONTEXT
from .activities import activity_for
from .models import Letter

AT_A_TIME = 20
# A host that is up, but fails on one activity this often in a row, would never get the rest.
TRIES_OF_ONE = 6
# NodeBB never answers an activity that it refuses, such as the removal of its own user's reply.
TRIES_BY_SOFTWARE = {"nodebb": 1}

logger = logging.getLogger(__name__)
_lanes = Lanes("out")
_bodies: Cache[tuple[Actor, bytes] | tuple[()]] = Cache(megabytes=4)


def _body(letter_id: str, form: str, polls_as_pages: bool) -> tuple[Actor, bytes] | tuple[()]:
    """Made once for all hosts, unless a post or a section changes meanwhile."""
    versions = Versions.read()
    key, version = (
        (letter_id, form, polls_as_pages),
        tuple(map(versions.lasting, (Topic.POSTS, Topic.PEOPLE))),
    )
    if (found := _bodies.get(key, version)) is not None:
        return found
    letter = Letter.objects.fetch(letter_id)
    if not (signed := letter and activity_for(letter, form, polls_as_pages)):
        return _bodies.put(key, (), 0, version)
    body = to_json({"@context": CONTEXT, **signed.activity})
    return _bodies.put(key, (Actor.objects.with_keys(signed.sender), body), len(body), version)


def _is_stuck(host: str, state: dict[str, str]) -> bool:
    tries = TRIES_BY_SOFTWARE.get(state.get("software", ""), TRIES_OF_ONE)
    return int(state.get("failures", 0)) >= tries and bool(client.software_of(host))


def _deliver_one(host: str, state: dict[str, str], entry: str) -> float:
    letter_id, form, *inbox = entry.split()
    if not (
        Host.objects.allows(host)
        and (found := _body(letter_id, form, state.get("software") == "lemmy"))
    ):
        return Letter.objects.record(host, entry)
    try:
        status, retry_after = client.send(found[0], inbox[0] if inbox else state["inbox"], found[1])
    except FetchFailed as failure:
        is_stuck = _is_stuck(host, state)
        return Letter.objects.record(
            host, entry, answered=is_stuck, error=str(failure), retry=not is_stuck
        )
    if status < 300:
        return Letter.objects.record(host, entry, answered=True)
    is_stuck = status == 500 and _is_stuck(host, state)
    retry = (status >= 500 or status in (408, 429)) and not is_stuck
    error = _("It answered with status %(number)s.") % {"number": status}
    seconds = Letter.objects.record(host, entry, answered=True, error=error, retry=retry)
    return seconds and max(seconds, min(retry_after, 3600))


def deliver(host: str) -> float:
    """Gives the seconds that the lane should rest."""
    for entry in _lanes.first(host, AT_A_TIME):
        try:
            with languages.speaking("en"):
                if seconds := _deliver_one(host, Host.objects.state(host), entry):
                    return seconds
        except Exception as error:
            if isinstance(as_refusal(error), Unavailable):
                raise
            if not isinstance(
                error, Refusal
            ):  # such as for an account that was closed without a key
                logger.exception("Can't send %s to %s.", entry, host)
            Letter.objects.record(host, entry)
    return 0
