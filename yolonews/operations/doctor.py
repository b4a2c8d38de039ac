"""Checks for what goes wrong on real servers. Each gives a verdict, and what to do."""

import shutil
import ssl
from contextlib import suppress
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import httpx
from django.conf import settings
from django.core import signing
from django.core.mail import get_connection
from django.core.management import CommandError

from yolonews.core import clock
from yolonews.core.errors import Refusal
from yolonews.core.store import health
from yolonews.core.store.health import Finding

from . import backups, ports

PATIENCE = 4
GIGABYTE = 10**9
Verdict = tuple[str, str]


def _client() -> httpx.Client:
    return httpx.Client(timeout=PATIENCE, verify=ssl.create_default_context(), trust_env=False)


def _is_local() -> bool:
    return ports.is_loopback(urlsplit(settings.SITE_URL).hostname or "") and not settings.HTTPS


def _ask_the_site() -> tuple[dict[str, Any], dict[str, Any]]:
    """How the site saw this request, which only this site can tell; and its certificate."""
    url, check = f"{settings.SITE_URL}/healthz", signing.dumps("", salt="doctor")
    with _client() as client, client.stream("GET", url, params={"check": check}) as response:
        tls = response.extensions["network_stream"].get_extra_info("ssl_object")
        certificate = tls.getpeercert() if tls else {}
        response.read()
        with suppress(ValueError, KeyError, TypeError):
            return response.json()["seen"], certificate
    raise httpx.HTTPError(f"something else answers there, with status {response.status_code}")


def _address(certificate: dict[str, Any]) -> Verdict:
    if certificate:
        start, end = (ssl.cert_time_to_seconds(certificate[n]) for n in ("notBefore", "notAfter"))
        if end - clock.now() < (end - start) / 10:
            return "fault", f"Renew the certificate. It ends on {clock.as_datetime(end):%Y-%m-%d}."
    if not (settings.HTTPS or _is_local()):
        return (
            "fault",
            "Passwords travel in the clear. Serve with --domain, or behind a proxy with HTTPS.",
        )
    return "fine", f"The site answers at {settings.SITE_URL}."


def _proxy(seen: dict[str, Any]) -> Verdict:
    if address := seen["untrusted_proxy"]:
        return (
            "fault",
            f"Add {address} to YOLONEWS_TRUSTED_PROXIES, or all readers share one throttle.",
        )
    if settings.HTTPS and not seen["is_forwarded"]:
        return "fault", "Have the proxy send X-Forwarded-For, or all readers share one throttle."
    return "fine", "The site sees each reader's own address."


def _from_outside() -> dict[str, Verdict]:
    try:
        seen, certificate = _ask_the_site()
    except httpx.HTTPError as error:
        remedy = "Check that `serve` runs, and the DNS record, the firewall and YOLONEWS_SITE_URL."
        return {"address": ("fault", f"The site isn't at {settings.SITE_URL}: {error}. {remedy}")}
    return {"address": _address(certificate), "proxy": _proxy(seen), "streams": _streams()}


def _streams() -> Verdict:
    try:
        with _client() as client, client.stream("GET", f"{settings.LIVE_URL}/trickle") as response:
            if next(response.iter_bytes(), b"").startswith(b": trickle"):
                return "fine", "Events reach browsers at once."
    except httpx.ReadTimeout:
        return (
            "fault",
            f"The proxy holds events back. Turn its buffering off for {settings.LIVE_URL}.",
        )
    except httpx.HTTPError:
        pass
    return (
        "fault",
        f"{settings.LIVE_URL} doesn't lead to the live process. Mend the proxy, or YOLONEWS_LIVE_URL.",
    )


def _mail(state: health.Health) -> Verdict:
    connection: Any = get_connection(timeout=PATIENCE)
    if not hasattr(connection, "host"):
        text = "Mail is only printed, so nobody can reset a password. Set YOLONEWS_EMAIL_URL."
        return "advice" if _is_local() else "fault", text
    try:
        with connection:
            connection.connection.ehlo_or_helo_if_needed()
            code, answer = connection.connection.mail(parseaddr(settings.DEFAULT_FROM_EMAIL)[1])
    except (OSError, UnicodeError) as error:
        return "fault", f"Can't use the mail server: {error}. Check YOLONEWS_EMAIL_URL."
    if code >= 300:
        return (
            "fault",
            f"The mail server refuses YOLONEWS_EMAIL_FROM: {answer.decode(errors='replace')}",
        )
    if state.mail_error:
        return "fault", f"Mail is waiting, since the server said: {state.mail_error}"
    return "fine", "The mail server accepts the site as a sender."


def _worker(state: health.Health) -> Verdict:
    if state.event_lag > 60:
        return "fault", "Events are piling up. Check that `serve` runs a worker, and read its log."
    return "fine", "No work is overdue."


def _disk(state: health.Health) -> Verdict:
    free = shutil.disk_usage(settings.DATA_DIR if settings.DATA_DIR.exists() else "/").free
    needed = GIGABYTE + (2 * (state.memory or 0) if settings.PRIVATE_REDIS else 0)
    if free < needed:
        return (
            "fault",
            f"Only {free / GIGABYTE:.1f} GB are free. Make it {needed / GIGABYTE:.1f}, for backups and Redis's log.",
        )
    return "fine", f"{free / GIGABYTE:.1f} GB are free."


def _memory(state: health.Health) -> Verdict:
    used, days = state.memory or 0, state.days_until_full
    remedy = "Add memory, or raise Redis's limit; `stats` tells what takes it."
    if state.memory_limit and used > 0.9 * state.memory_limit:
        return "fault", f"Redis has used {used / state.memory_limit:.0%} of its memory. {remedy}"
    if days is not None and days < 30:
        return "fault", f"Redis will be full in about {days} days. {remedy}"
    if warnings := health.warnings():
        return "fault", " ".join(warnings)
    return "fine", f"Redis takes {used / 10**6:,.0f} MB."


def _backup(state: health.Health) -> Verdict:
    if not state.last_backup:
        return "fault", "There is no backup yet. Run `backup`."
    if (hours := (clock.now() - state.last_backup) / clock.HOUR) > 36:
        return (
            "fault",
            f"The last backup is {hours / 24:.0f} days old. Run `backup`, and see why no nightly one was made.",
        )
    folders = [Path(settings.BACKUP_DIR), Path(settings.DATA_DIR)]
    if (
        all(each.exists() for each in folders)
        and len({each.stat().st_dev for each in folders}) == 1
    ):
        return (
            "advice",
            "Backups are on the site's own disk. Unless you copy them to another machine, start to.",
        )
    return "fine", f"The last backup is {hours:.0f} hours old."


def _free_memory() -> float:
    with suppress(OSError, IndexError):
        return int(Path("/proc/meminfo").read_text().split("MemAvailable:")[1].split()[0]) * 1024
    return float("inf")


def _restore(state: health.Health) -> Verdict:
    if not (files := list(Path(settings.BACKUP_DIR).glob("*.zip"))):
        return "advice", f"{settings.BACKUP_DIR} has no backup to try."
    if _free_memory() < 1.5 * (state.memory or 0):
        return (
            "advice",
            "There is too little free memory to try one here. Restore it on another machine.",
        )
    newest = max(files, key=lambda file: file.stat().st_mtime)
    try:
        return "fine", f"{newest.name} loads, with {backups.rehearse(newest):,} keys."
    except (Refusal, CommandError) as error:
        return "fault", f"{getattr(error, 'detail', error)} Run `backup`, and check the disk."


def examine(with_restore: bool) -> list[Finding]:
    """Trying a backup takes too long for a request. The findings are kept for the health page."""
    state = health.read()
    checks = {"mail": _mail, "worker": _worker, "disk": _disk, "memory": _memory, "backup": _backup}
    checks |= {"restore": _restore} if with_restore else {}
    verdicts = _from_outside() | {name: check(state) for name, check in checks.items()}
    findings = [Finding(name, *verdict) for name, verdict in verdicts.items()]
    health.keep_findings(findings)
    return findings
