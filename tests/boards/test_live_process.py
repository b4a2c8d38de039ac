import socket
from urllib.parse import urlsplit

import httpx
import pytest

from boards.models import POST
from tests.support.live_process import live_process
from tests.support.streams import address, events_in


@pytest.fixture
def live(tmp_path, settings):
    with live_process(tmp_path, settings, MAX_STREAM_LAG=5) as live:
        yield live


def test_a_reader_that_takes_nothing_loses_its_connection(live, alice):
    url = address(alice, "free")
    bulky = {"actor": alice.id, "channel": "free", "text": "word " * 10_000, "ua": ""}

    with socket.socket() as slow, httpx.stream("GET", url, trust_env=False, timeout=60) as quick:
        slow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        slow.settimeout(60)
        slow.connect(("127.0.0.1", live.port))
        slow.sendall(f"GET /stream?{urlsplit(url).query} HTTP/1.1\r\nHost: a\r\n\r\n".encode())
        assert b" 200 " in slow.recv(100)

        # Up to 30 MB, which is more than the kernel holds for a socket.
        messages = (event for event in events_in(quick.iter_lines()) if "data" in event)
        for number in range(1, 301):
            POST(**bulky)
            assert next(messages)["data"]["id"] == number
            if number % 20 == 0 and live.streams() == 1:
                break
        assert live.streams() == 1

        # A response that was left open would time out here.
        rest = b""
        while not rest.endswith(b"\r\n0\r\n\r\n") and (data := slow.recv(1 << 20)):
            rest = rest[-10:] + data
