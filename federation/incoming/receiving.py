"""Works through a host's lane, and decides what becomes of an activity that can't be handled."""

import logging
import re

from yolonews.core import languages
from yolonews.core.errors import Refusal, Unavailable
from yolonews.core.http.fetching import FetchFailed
from yolonews.core.site import Site
from yolonews.core.store.outages import as_refusal

from ..models import Lanes
from .finding import NotForUs, NotYet
from .handling import Handler
from .models import Incoming, Outcome, mark_of

AT_A_TIME = 100
# NodeBB gives a vote the same id each time that it is cast.
REUSED_ID = re.compile("#activity/(dis)?like/")
logger = logging.getLogger(__name__)
_lanes = Lanes("in")


def _receive_one(site: Site, host: str, entry: str) -> None:
    incoming, outcome = Incoming.objects.read(entry), Outcome()
    activity = incoming.activity
    is_unique = activity.id and not REUSED_ID.search(activity.id)
    mark = mark_of(incoming.sender, activity.id) if is_unique else ""
    try:
        if not (mark and Incoming.objects.is_marked(mark, host)):
            Handler(site, incoming, outcome).handle(activity)
    except NotForUs:
        pass
    except NotYet as waiting:
        return Incoming.objects.park(host, entry, outcome, awaits=str(waiting))
    except FetchFailed as failure:
        outcome.error = str(failure)
        if not 400 <= failure.status < 500 or failure.status in (408, 429):
            return Incoming.objects.park(host, entry, outcome)
    except Exception as error:
        if isinstance(as_refusal(error), Unavailable):
            raise  # Redis is full or away, so it stays where it is
        if not isinstance(error, Refusal):
            logger.exception("Can't handle %s from %s.", activity.type[:20], host)
            return Incoming.objects.park(host, entry, outcome)
        if error.status == 429 or error.code == "read_only":
            return Incoming.objects.park(host, entry, outcome, error.extra.get("retry_after", 0))
        outcome.error = error.detail[:300]
    outcome.marks += [mark] * bool(mark)
    return Incoming.objects.finish(host, entry, outcome)


def receive(host: str) -> float:
    site = Site.read()
    with languages.speaking("en"):
        for entry in _lanes.first(host, AT_A_TIME):
            _receive_one(site, host, entry)
    return 0
