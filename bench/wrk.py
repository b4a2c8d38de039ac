import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import httpx
import orjson

from .servers import HOST, Server
from .sizes import Size

CONNECTIONS = 8
SCRIPT = Path(__file__).with_name("replay.lua")


class Request(NamedTuple):
    path: str
    holds: tuple[str, ...] = ()  # what a right answer has in it
    token: str = ""
    method: str = "GET"
    body: object = None

    def headers(self, gzip: bool) -> dict[str, str]:
        headers = {"Accept-Encoding": "gzip"} if gzip else {}
        if self.token and self.path.startswith("/api/"):
            headers["Authorization"] = f"Bearer {self.token}"
        elif self.token:
            headers["Cookie"] = f"auth={self.token}; csrftoken={'b' * 32}"
        return headers | ({"Content-Type": "application/json"} if self.body else {})

    @property
    def content(self) -> bytes:
        return orjson.dumps(self.body) if self.body else b""

    def as_bytes(self, gzip: bool) -> bytes:
        headers = {
            "Host": HOST,
            **self.headers(gzip),
            **({"Content-Length": len(self.content)} if self.body else {}),
        }
        lines = [
            f"{self.method} {self.path} HTTP/1.1",
            *(f"{name}: {value}" for name, value in headers.items()),
        ]
        return "\r\n".join([*lines, "", ""]).encode() + self.content

    def check(self, http: httpx.Client, gzip: bool = False) -> httpx.Response:
        headers = {"Accept-Encoding": "identity", **self.headers(gzip)}
        response = http.request(
            self.method, self.path, headers=headers, content=self.content
        ).raise_for_status()
        http.cookies.clear()
        missing = [text for text in self.holds if text not in response.text]
        assert not missing, f"{self.path} lacks {missing}"
        return response


class Run(NamedTuple):
    answered: int
    rate: float


def replay(server: Server, requests: Iterable[Request], size: Size, gzip: bool = False) -> Run:
    with tempfile.NamedTemporaryFile() as file:
        file.write(b"\0".join(request.as_bytes(gzip) for request in requests))
        file.flush()
        options = f"-t1 -c{CONNECTIONS} -d{size.seconds}s --timeout 20s http://{HOST}:{server.port}"
        output = subprocess.check_output(
            ["wrk", "-s", SCRIPT, *options.split(), "--", file.name, str(size.stop_after)],
            text=True,
        )
    answered, microseconds, errors = (int(float(number)) for number in output.split()[-3:])
    assert answered, "No request was answered."
    assert not errors, f"{errors} of {answered} requests failed."
    return Run(answered, answered / microseconds * 1e6)
