from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import Role, User
from yolonews.core import clock, store
from yolonews.core.errors import Invalid
from yolonews.core.store.manager import Manager, as_record, batches
from yolonews.core.store.paging import FIRST_PAGE, Page, Window, page_of_list
from yolonews.core.store.scripts import Script
from yolonews.core.text.links import with_parents
from yolonews.core.text.validation import checked_reason, clean_choice, validated

from .. import keys as lane_keys
from . import keys
from .names import BlockList, clean_host, read_block_list

CHECK = Script("federation/hosts/check")
SET_POLICY = Script("federation/hosts/set_policy")
PURGE = Script("federation/hosts/purge")

POLICIES = ("allow", "block")
MAX_POLICIES = 20_000
# What each takes in Redis, besides its words. `bin/bench --only federation` measures them.
BYTES = {"account": 3000, "post": 1800, "comment": 800, "vote": 250, "follow": 300}


@dataclass(frozen=True)
class Host:
    objects: ClassVar[HostManager]

    host: str
    policy: str | None  # its own
    software: str
    contact_time: float
    accounts: int
    bytes: int
    waiting_deliveries: int
    waiting_activities: int
    error: str
    error_time: float
    failing_time: float
    given_up: bool

    @property
    def last_contact(self) -> datetime | None:
        return clock.as_datetime(self.contact_time) if self.contact_time else None

    @property
    def failing_since(self) -> datetime | None:
        return clock.as_datetime(self.failing_time) if self.failing_time else None

    @property
    def share(self) -> float:
        """Of the memory that is for other servers."""
        return float(self.bytes / max(settings.FEDERATION_MEMORY * 2**20, 1))


def _rule_for(host: str, policies: dict[str, str]) -> str | None:
    """As `Hosts.policy` in Lua."""
    names = (host, *with_parents(re.sub(":.*", "", host)))
    return next((policies[name] for name in names if name in policies), None)


class HostManager(Manager[Host]):
    noun = "host"

    def fullness(self, host: str) -> float | None:
        """How much of its room it has used, from 0 to 1 and over. None if it isn't allowed."""
        return CHECK(host=host) if host else None

    def allows(self, host: str) -> bool:
        return self.fullness(host) is not None

    def state(self, host: str) -> dict[str, str]:
        return as_record(store.pipelined(("HGETALL", keys.host(host)))[0])

    def note_software(self, host: str, software: str) -> None:
        self.redis.hset(keys.host(host), "software", software)

    def _read(self, host: str) -> Host | None:
        fields, policy, contact, accounts, outgoing, incoming = store.pipelined(
            ("HGETALL", keys.host(host)),
            ("HGET", keys.host_policies(), host),
            ("ZSCORE", keys.hosts(), host),
            ("SCARD", keys.host_accounts(host)),
            *(("LLEN", lane_keys.lane(direction, host)) for direction in ("out", "in")),
        )
        record = as_record(fields)
        if contact is None:
            return None
        return Host(
            host,
            policy,
            record.get("software", ""),
            float(contact),
            accounts,
            int(record.get("bytes", 0)),
            outgoing,
            incoming,
            record.get("error", ""),
            float(record.get("error_time", 0)),
            float(record.get("failing_since", 0)),
            "given_up" in record,
        )

    def get(self, admin: User, host: str) -> Host:
        admin.require(Role.ADMIN)
        return self.found(self._read(validated("host", clean_host, host)))

    def names(self) -> list[str]:
        """The latest contact first."""
        entries = self.redis.zscan_iter(keys.hosts(), count=1000)
        return [host for host, _time in sorted(entries, key=lambda entry: (-entry[1], entry[0]))]

    def known(self, admin: User, window: Window = FIRST_PAGE, containing: str = "") -> Page[Host]:
        admin.require(Role.ADMIN)
        page = page_of_list(
            [host for host in self.names() if containing.strip().lower() in host], window
        )
        return Page(list(filter(None, map(self._read, page))), page.next)

    def bytes_of_all(self) -> int:
        return int(self.redis.hget(keys.federation_totals(), "bytes") or 0)

    def policies(self) -> dict[str, str]:
        return dict(self.redis.hscan_iter(keys.host_policies(), count=1000))

    def blocked(self, also: list[str] | None = None) -> list[str]:
        """Of the known hosts, those that are blocked; or those that these rules would add."""
        now = self.policies()
        then = now | dict.fromkeys(also or (), "block")
        return [
            host
            for host in self.names()
            if _rule_for(host, then) == "block" and not (also and _rule_for(host, now) == "block")
        ]

    def accounts_on(self, hosts: list[str]) -> int:
        return (
            sum(store.pipelined(*(("SCARD", keys.host_accounts(host)) for host in hosts)))
            if hosts
            else 0
        )

    def _require_room(self, count: int) -> None:
        if self.redis.hlen(keys.host_policies()) + count > MAX_POLICIES:
            raise Invalid.of(
                host=_("There can be rules for at most %(limit)s hosts.") % {"limit": MAX_POLICIES}
            )

    def set_policy(self, admin: User, host: str, policy: str, reason: str = "") -> Host:
        admin.require(Role.ADMIN)
        host = validated("host", clean_host, host)
        validated("policy", clean_choice, policy, _("choice"), POLICIES)
        self._require_room(1)
        SET_POLICY(actor=admin.id, hosts=[host], policy=policy, reason=checked_reason(reason))
        return self.get(admin, host)

    def drop_policy(self, admin: User, host: str) -> None:
        admin.require(Role.ADMIN)
        SET_POLICY(actor=admin.id, hosts=[validated("host", clean_host, host)], reason="")

    def new_in(self, text: str) -> BlockList:
        """A block list, without the hosts that have a rule already."""
        listed, policies = validated("csv", read_block_list, text), self.policies()
        hosts = [host for host in listed.hosts if host not in policies]
        return BlockList(hosts, listed.skipped + len(listed.hosts) - len(hosts))

    def block_list(self, admin: User, text: str, reason: str = "") -> BlockList:
        admin.require(Role.ADMIN)
        listed, reason = self.new_in(text), checked_reason(reason)
        self._require_room(len(listed.hosts))
        for hosts in batches(listed.hosts, 2000):
            SET_POLICY(actor=admin.id, hosts=hosts, policy="block", reason=reason, is_list=True)
        return listed

    def purge(self, host: str) -> None:
        """Closes and erases its accounts, which takes their posts, comments, votes and reports. It can start again."""
        while self.redis.exists(keys.host(host), keys.host_accounts(host)) and (
            step := PURGE(host=host)
        ):
            for user in User.objects.fetch_many(step) if step is not True else ():
                if user.status != "closed":
                    User.objects.close(user, erase=True)
                # Now, so that its pictures can go next; and it may have been closed with its words kept.
                User.objects.finish_closing(
                    user.id, f"{user.username.partition('@')[0]}@{host}", erase=True
                )
                self.redis.srem(keys.host_accounts(host), user.id)


Host.objects = HostManager()
