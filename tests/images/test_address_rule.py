"""The rule alone: nothing here opens a connection."""

from ipaddress import ip_address, ip_network

import pytest

from yolonews.core.http.fetching import is_reachable

PUBLIC = ["8.8.8.8", "172.32.0.1", "100.128.0.1", "223.255.255.254"]
NOT_PUBLIC = [
    *["0.0.0.0", "0.1.2.3", "127.0.0.1", "127.255.255.254"],
    *["10.0.0.1", "172.16.0.1", "172.31.255.255", "192.168.1.1"],
    *["169.254.1.1", "100.64.0.1", "198.18.0.1", "192.0.0.1"],
    *["192.0.2.1", "198.51.100.1", "203.0.113.1"],
    *["224.0.0.1", "239.255.255.250", "240.0.0.1", "255.255.255.255"],
]
NOT_PUBLIC_V6 = [
    *["::", "::1", "::8.8.8.8", "fe80::1", "fe80::1%eth0", "fec0::1", "fc00::1", "fd12::1"],
    *["ff02::1", "ff0e::1", "100::1", "2001:db8::1", "2001::1", "64:ff9b:1::808:808"],
]


def forms_of(address):
    """Itself, and mapped, translated and tunnelled into IPv6."""
    digits = ip_address(address).packed.hex(":", 2)
    return [address, f"::ffff:{address}", f"64:ff9b::{address}", f"2002:{digits}::1"]


def reachable(addresses, *allowed):
    return [a for a in addresses if is_reachable(ip_address(a), [*map(ip_network, allowed)])]


def test_public_addresses_are_reachable_in_every_form():
    addresses = ["2606:4700::1111", *(form for a in PUBLIC for form in forms_of(a))]

    assert reachable(addresses) == addresses


def test_other_addresses_are_reachable_in_no_form():
    assert reachable([*NOT_PUBLIC_V6, *(form for a in NOT_PUBLIC for form in forms_of(a))]) == []


@pytest.mark.parametrize(
    ("network", "inside", "outside"),
    [
        ("10.1.0.0/16", forms_of("10.1.2.3"), ["10.2.0.1", "127.0.0.1", "fd12::1"]),
        ("fd12::/16", ["fd12::1"], ["fd13::1", "::1", "10.1.2.3"]),
    ],
)
def test_an_allowed_network_adds_itself_and_nothing_else(network, inside, outside):
    assert reachable([*inside, *outside, *PUBLIC], network) == [*inside, *PUBLIC]
