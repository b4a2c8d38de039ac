"""The one client for addresses that members or admins chose. It reaches only the public internet."""

import socket
import time
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from ssl import SSLContext
from threading import Timer
from typing import Any, NamedTuple, Self

import httpx
from django.conf import settings
from django.utils.http import parse_http_date_safe
from django.utils.translation import gettext as _

from .. import clock

GLOBAL_UNICAST = IPv6Network("2000::/3")
NAT64 = IPv6Network("64:ff9b::/96")
HEADERS = {"User-Agent": "YOLONews", "Accept-Encoding": "identity"}


class FetchFailed(Exception):
    """Why, as a sentence."""

    def __init__(self, why: str, status: int = 0) -> None:
        super().__init__(why)
        self.status = status


def is_reachable(
    address: IPv4Address | IPv6Address, allowed: Iterable[IPv4Network | IPv6Network] = ()
) -> bool:
    if isinstance(address, IPv6Address):
        # These forms lead to the IPv4 address inside them.
        translated = IPv4Address(address.packed[-4:]) if address in NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    if any(address in network for network in allowed):
        return True
    is_unicast = address in GLOBAL_UNICAST if address.version == 6 else not address.is_multicast
    return is_unicast and address.is_global


def _checked_addresses(url: httpx.URL) -> list[str]:
    if url.scheme not in ("http", "https") or not url.host:
        raise FetchFailed(_("It is not a web address."))
    found = socket.getaddrinfo(url.raw_host, None, type=socket.SOCK_STREAM)
    addresses = [str(entry[4][0]) for entry in found]
    if not all(is_reachable(ip_address(a), settings.FETCH_ALLOW) for a in addresses):
        raise FetchFailed(_("Its address is not public."))
    return addresses


def require_https(url: httpx.URL) -> None:
    """Except within the networks that the operator has allowed."""
    if url.scheme != "https" and not all(
        any(ip_address(address) in network for network in settings.FETCH_ALLOW)
        for address in _checked_addresses(url)
    ):
        raise FetchFailed(_("It doesn't use HTTPS."))


@cache
def _tls() -> SSLContext:
    return httpx.create_ssl_context()


class _Deadline:
    """httpx times each read alone, so an origin could drip bytes for ever. This hangs up on it."""

    def __init__(self, seconds: float) -> None:
        self._moment = time.monotonic() + seconds
        self._timer = Timer(seconds, self._hang_up)
        self._sockets: list[socket.socket] = []

    def __enter__(self) -> Self:
        self._timer.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._timer.cancel()
        self._timer.join()
        for connection in self._sockets:
            connection.close()

    def check(self) -> float:
        """Gives the seconds that are left."""
        if (left := self._moment - time.monotonic()) <= 0:
            raise FetchFailed(_("It took too long."))
        return left

    def watch(self, event: str, details: dict[str, Any]) -> None:
        if event == "connection.connect_tcp.complete":
            # A duplicate, since TLS takes the original over.
            self._sockets.append(details["return_value"].get_extra_info("socket").dup())
            if time.monotonic() >= self._moment:
                self._hang_up()

    def _hang_up(self) -> None:
        for connection in self._sockets:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)  # closing would not wake a waiting read


def _open(
    client: httpx.Client,
    url: httpx.URL,
    headers: Mapping[str, str],
    deadline: _Deadline,
    content: bytes | None = None,
) -> httpx.Response:
    """Connects to an address that was checked, so that a second look-up can't change it."""
    for address in _checked_addresses(url):
        request = client.build_request(
            "GET" if content is None else "POST",
            url.copy_with(host=address, userinfo=b""),
            headers={**headers, "Host": url.netloc.decode()},
            content=content,
            timeout=deadline.check(),
            extensions={"sni_hostname": url.raw_host.decode(), "trace": deadline.watch},
        )
        try:
            return client.send(request, stream=True)
        except httpx.ConnectError:
            continue
    raise FetchFailed(_("It can't be reached."))


def _read(response: httpx.Response, max_size: int, truncate: bool) -> httpx.Response:
    if response.status_code not in (200, 304):
        raise FetchFailed(
            _("It answered with status %(number)s.") % {"number": response.status_code},
            response.status_code,
        )
    content = bytearray()
    for chunk in response.iter_raw():  # raw, so that nothing can swell by being decompressed
        content += chunk
        if len(content) > max_size:
            if truncate:
                break
            raise FetchFailed(
                _("It is larger than %(number)s MB.") % {"number": f"{max_size / 1024**2:g}"}
            )
    response.headers.pop("Content-Encoding", None)
    return httpx.Response(response.status_code, headers=response.headers, content=bytes(content))


@contextmanager
def _session(seconds: float) -> Iterator[tuple[httpx.Client, _Deadline]]:
    # No connection is reused: it was verified for one name, and its address may serve others.
    limits = httpx.Limits(max_keepalive_connections=0)
    with (
        httpx.Client(headers=HEADERS, verify=_tls(), limits=limits, trust_env=False) as client,
        _Deadline(seconds) as deadline,
    ):
        try:
            yield client, deadline
        except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError):
            deadline.check()
            raise FetchFailed(_("It can't be reached.")) from None


def fetch(
    address: str,
    *,
    max_size: int,
    seconds: float,
    headers: Mapping[str, str] | Callable[[httpx.URL], Mapping[str, str]] | None = None,
    truncate: bool = False,
) -> httpx.Response:
    """A 200 or a 304. With `truncate`, a longer body is cut short rather than refused.

    `headers` may be a function, which is asked again after each redirect.
    """
    with _session(seconds) as (client, deadline):
        url = httpx.URL(address)
        for _hop in range(settings.MAX_REDIRECTS + 1):
            response = _open(
                client, url, headers(url) if callable(headers) else headers or {}, deadline
            )
            if not response.has_redirect_location:
                answer = _read(response, max_size, truncate)
                deadline.check()  # a body of no stated length looks whole when it is cut off
                answer.request = httpx.Request("GET", url)
                return answer
            response.close()
            url = url.join(response.headers["Location"])
        raise FetchFailed(_("It redirects too often."))


class Answer(NamedTuple):
    status: int
    retry_after: float  # in seconds; 0 if it named no time


def _seconds_until(retry_after: str) -> float:
    """It is a number of seconds, or a date."""
    if retry_after.isascii() and retry_after.isdigit():
        return float(retry_after)
    return max((parse_http_date_safe(retry_after) or 0) - clock.now(), 0)


def post(
    address: str,
    content: bytes,
    headers: Mapping[str, str],
    seconds: float = 15,
    https_only: bool = False,
) -> Answer:
    """It follows no redirect, and reads no body. A `user:password@` is sent as basic authentication."""
    with _session(seconds) as (client, deadline):
        if (url := httpx.URL(address)).userinfo:
            account = b64encode(f"{url.username}:{url.password}".encode()).decode()
            headers = {"Authorization": f"Basic {account}", **headers}
        if https_only:
            require_https(url)
        response = _open(client, url, headers, deadline, content)
        return Answer(response.status_code, _seconds_until(response.headers.get("Retry-After", "")))


def check_address(address: str) -> None:
    """Refuses one that no request could reach."""
    try:
        url = httpx.URL(address)
        if not 0 < (url.port if url.port is not None else 80) < 65536:
            raise ValueError
        _checked_addresses(url)
    except socket.gaierror:
        pass  # its name may resolve later
    except (httpx.InvalidURL, ValueError):
        raise FetchFailed(_("It is not a web address.")) from None
