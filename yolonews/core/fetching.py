"""The one client for addresses that members chose. It reaches only the public internet."""

import socket
import time
from collections.abc import Iterable, Mapping
from functools import cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from ssl import SSLContext
from threading import Timer

import httpx
from django.conf import settings

GLOBAL_UNICAST = IPv6Network("2000::/3")
NAT64 = IPv6Network("64:ff9b::/96")
HEADERS = {"User-Agent": "YOLONews", "Accept-Encoding": "identity"}


class FetchFailed(Exception):
    """Why, as a sentence."""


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
        raise FetchFailed("It is not a web address.")
    found = socket.getaddrinfo(url.raw_host, None, type=socket.SOCK_STREAM)
    addresses = [str(entry[4][0]) for entry in found]
    if not all(is_reachable(ip_address(a), settings.FETCH_ALLOW) for a in addresses):
        raise FetchFailed("Its address is not public.")
    return addresses


@cache
def _tls() -> SSLContext:
    return httpx.create_ssl_context()


def _open(client: httpx.Client, url: httpx.URL, headers: Mapping[str, str]) -> httpx.Response:
    """Connects to an address that was checked, so that a second look-up can't change it."""
    for address in _checked_addresses(url):
        request = client.build_request(
            "GET",
            url.copy_with(host=address, userinfo=b""),
            headers={**headers, "Host": url.netloc.decode()},
            extensions={"sni_hostname": url.raw_host.decode()},
        )
        try:
            return client.send(request, stream=True)
        except httpx.ConnectError:
            continue
    raise FetchFailed("It can't be reached.")


def _read(response: httpx.Response, max_size: int, truncate: bool) -> httpx.Response:
    if response.status_code not in (200, 304):
        raise FetchFailed(f"It answered with status {response.status_code}.")
    content = bytearray()
    for chunk in response.iter_raw():  # raw, so that nothing can swell by being decompressed
        content += chunk
        if len(content) > max_size:
            if truncate:
                break
            raise FetchFailed(f"It is larger than {max_size / 1024**2:g} MB.")
    response.headers.pop("Content-Encoding", None)
    return httpx.Response(response.status_code, headers=response.headers, content=bytes(content))


def fetch(
    address: str,
    *,
    max_size: int,
    seconds: float,
    headers: Mapping[str, str] | None = None,
    truncate: bool = False,
) -> httpx.Response:
    """A 200 or a 304. With `truncate`, a longer body is cut short rather than refused."""
    deadline = time.monotonic() + seconds
    # No connection is reused: it was verified for one name, and its address may serve others.
    limits = httpx.Limits(max_keepalive_connections=0)
    with httpx.Client(
        headers=HEADERS, verify=_tls(), timeout=seconds, limits=limits, trust_env=False
    ) as client:
        # httpx times each read alone, so an origin could drip bytes for ever.
        (cutoff := Timer(seconds, client.close)).start()
        try:
            url = httpx.URL(address)
            for _ in range(settings.MAX_REDIRECTS + 1):
                response = _open(client, url, headers or {})
                if not response.has_redirect_location:
                    return _read(response, max_size, truncate)
                response.close()
                url = url.join(response.headers["Location"])
            raise FetchFailed("It redirects too often.")
        except (httpx.HTTPError, httpx.InvalidURL, OSError, RuntimeError, ValueError):
            raise FetchFailed(
                "It took too long." if time.monotonic() >= deadline else "It can't be reached."
            ) from None
        finally:
            cutoff.cancel()
