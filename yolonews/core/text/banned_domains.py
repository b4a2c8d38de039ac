"""Keeps links to a banned domain out of all that members write."""

from collections.abc import Callable, Iterable

from django.utils.translation import gettext as _

from .. import keys, store
from ..errors import Forbidden
from .links import host_in, with_parents

MAX_LABELS = 12  # of a banned domain; a host may have a hundred


def _bans(links: Iterable[str]) -> dict[str, str]:
    hosts = set(filter(None, map(host_in, set(links))))
    domains = sorted({name for host in hosts for name in with_parents(host)[-MAX_LABELS:]})
    reasons = store.pipelined(("HMGET", keys.banned_domains(), *domains))[0] if domains else []
    return {
        name: reason for name, reason in zip(domains, reasons, strict=True) if reason is not None
    }


def refuse_banned(
    field: str, links: Iterable[str], earlier_links: Callable[[], Iterable[str]] = tuple
) -> None:
    """Links that were there before an edit may stay, so that a ban makes nothing uneditable."""
    links = set(links)
    if _bans(links):
        for domain, reason in _bans(links - set(earlier_links())).items():
            detail = _("Links to %(domain)s are not accepted here. Reason: %(reason)s") % {
                "domain": domain,
                "reason": reason,
            }
            raise Forbidden(detail, "banned_domain", fields={field: [detail]})
