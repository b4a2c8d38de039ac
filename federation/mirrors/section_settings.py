"""Finds the community that an admin names for a section to mirror."""

from django.utils.translation import gettext as _

from accounts.validation import REMOTE_NAME
from posts.sections.models import MIRROR, Section
from yolonews.core.errors import Invalid
from yolonews.core.http.fetching import FetchFailed
from yolonews.core.site import Site

from .. import client
from ..protocol.addresses import is_address
from ..protocol.documents import Malformed, RemoteActor
from .models import Mirror


def _community(typed: str) -> RemoteActor:
    name = typed.lstrip("!@")
    if not (is_address(typed) or REMOTE_NAME.fullmatch(name)):
        raise Invalid.of(mirror_of=_("Give the community as name@host, or by its address."))
    try:
        for address in [typed] if is_address(typed) else client.actors_called(name):
            if (actor := RemoteActor.read(client.fetch(address, is_id=False))).is_group:
                return actor
    except FetchFailed as failure:
        raise Invalid.of(
            mirror_of=_("That community can't be fetched. %(why)s") % {"why": failure}
        ) from None
    except Malformed:
        pass
    raise Invalid.of(mirror_of=_("That isn't a community."))


def mirror_fields(typed: str, section: Section, changes: dict[str, str]) -> dict[str, str]:
    """`changes` are the other fields that are being saved."""
    if not typed:
        return dict.fromkeys(MIRROR, "")
    if not Site.read().federates:
        raise Invalid.of(mirror_of=_("Turn federation on first."))
    is_local = changes.get("local", not section.federated)
    if changes.get("visibility", section.visibility) != "public" or is_local:
        raise Invalid.of(
            mirror_of=_("Only a section that is public and federated can be a mirror.")
        )
    group = _community(typed)
    if (other := Mirror.objects.of(group.id)) and other.id != section.id:
        raise Invalid.of(
            mirror_of=_("The section %(name)s mirrors it already.") % {"name": other.shown_title}
        )
    fields = dict(
        zip(
            MIRROR, (typed, group.id, group.name, group.inbox, group.featured, "asked"), strict=True
        )
    )
    # Without its community's votes, a mirror would have no order.
    return {"mirror_of": typed} if other else fields | {"remote_votes": "1"}
