"""Reads settings from the environment, and remembers each one for the manual."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from functools import cache
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import NamedTuple, TypeVar

import environ
from django.core.exceptions import ImproperlyConfigured

T = TypeVar("T", int, float, str, bool)


class Option(NamedTuple):
    variable: str
    default: object
    meaning: str


OPTIONS: list[Option] = []
FROM_THE_SHELL = {name for name in os.environ if name.startswith("YOLONEWS_")}
SWITCH_POSITIONS = ("on", "off", "true", "false", "yes", "no", "1", "0")
RATE = re.compile(r"\d+ ?(/|per) ?(\d+ ?)?(second|minute|hour|day|month|year)s?")

SIZE = re.compile(r"(\d+) ?([kmg]?)(b?)", re.IGNORECASE)


def option(name: str, default: T, meaning: str) -> T:
    variable = f"YOLONEWS_{name}"
    OPTIONS.append(Option(variable, default, meaning))
    text = os.environ.get(variable, "").strip()
    if not text:
        return default
    if isinstance(default, bool) and text.lower() not in SWITCH_POSITIONS:
        raise ImproperlyConfigured(f"{variable} must be on or off, not {text!r}.")
    if name.endswith("_RATE") and not RATE.fullmatch(text):
        raise ImproperlyConfigured(f"{variable} must be a rate such as {default}, not {text!r}.")
    try:
        value: T = environ.Env.parse_value(text, type(default))
    except ValueError:
        raise ImproperlyConfigured(
            f"{variable} must be a number such as {default}, not {text!r}."
        ) from None
    return value


def read_file() -> None:
    """Adds the settings of a file to those of the environment, which come first."""
    named = option("ENV_FILE", "", "A file of settings. Unset: `.env` in the working directory.")
    if named and not os.access(named, os.R_OK):
        raise ImproperlyConfigured(f"Can't read {named}, which YOLONEWS_ENV_FILE names.")
    environ.Env.read_env(named or Path.cwd() / ".env")


def in_bytes(name: str, size: str) -> int:
    """As Redis counts: `1m` is 1000², and `1mb` is 1024²."""
    if not (match := SIZE.fullmatch(size)):
        raise ImproperlyConfigured(
            f"YOLONEWS_{name} must be a whole size such as 2gb or 1536mb, not {size!r}."
        )
    unit: int = (1024 if match[3] else 1000) ** " kmg".index(match[2].lower() or " ")
    return int(match[1]) * unit


def list_option(name: str, meaning: str) -> list[str]:
    return option(name, "", meaning).replace(",", " ").split()


def networks_option(name: str, meaning: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(network, strict=False) for network in list_option(name, meaning)]
    except ValueError as error:
        raise ImproperlyConfigured(f"YOLONEWS_{name}: {error}.") from None


@cache
def kept_secret(path: Path) -> str:
    try:
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Linked into place, so that processes starting together agree on one whole key.
            with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
                draft.write(secrets.token_urlsafe(48))
                draft.flush()
                os.fsync(draft.fileno())
                with suppress(FileExistsError):
                    path.hardlink_to(draft.name)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Can't use the data folder {path.parent}: {error.strerror}."
        ) from None


read_file()
