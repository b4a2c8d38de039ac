"""Hosts as admins type them, and as block lists have them."""

import csv
import re
from io import StringIO
from typing import NamedTuple

from ada_url import URL
from django.utils.translation import gettext as _

from yolonews.core.text.validation import Unacceptable, shortened

from ..protocol.addresses import HOST, own_host


def clean_host(text: str) -> str:
    """An address on it, or a `name@host`, will do."""
    name = re.sub(r"^(https?://)?([^/]*@)?(\*?\.)?", "", text.strip().lower()[:300])
    try:
        url = URL(f"https://{name}")
        host = url.hostname.rstrip(".") + (url.port and f":{url.port}")
    except ValueError:
        host = ""
    if not re.fullmatch(HOST, host) or not ("." in host or host.startswith("localhost")):
        raise Unacceptable(
            _("“%(text)s” is not a host, such as example.org.")
            % {"text": shortened(text.strip(), 50)}
        )
    if host == own_host():
        raise Unacceptable(_("That is this site."))
    return host


class BlockList(NamedTuple):
    hosts: list[str]
    skipped: int


def read_block_list(text: str) -> BlockList:
    """Mastodon's CSV, or a host on each line. Hosts that it only limits, or hides with `*`, are skipped."""
    text = text.removeprefix("\ufeff")
    delimiter = max(",;\t", key=text.lstrip().partition("\n")[0].count)
    try:
        rows = [
            row
            for row in csv.reader(StringIO(text, newline=""), delimiter=delimiter)
            if "".join(row).strip()
        ]
    except csv.Error:
        rows = []
    columns = [name.strip().lower().removeprefix("#") for name in rows[0]] if rows else []
    columns, rows = (columns, rows[1:]) if "domain" in columns else (["domain", "severity"], rows)
    hosts: dict[str, None] = {}
    for row in rows:
        entry = dict(zip(columns, (cell.strip() for cell in row), strict=False))
        name = entry.get("domain", "")
        is_blocked = entry.get("severity", "").lower() not in ("silence", "limit", "noop")
        if (
            is_blocked
            and "*" not in name.removeprefix("*.")
            and name != own_host()
            and not name.startswith("#")
        ):
            hosts[clean_host(name)] = None
    if not rows:
        raise Unacceptable(_("That list names no host."))
    return BlockList(list(hosts), len(rows) - len(hosts))
