"""Outside web servers, played by threads on loopback."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from ipaddress import ip_network
from threading import Event, Thread

import pytest
from PIL import Image


def picture(colour="red", format="PNG", size=(8, 8)):
    Image.new("RGB", size, colour).save(content := BytesIO(), format)
    return content.getvalue()


def svg(inside="", attributes=""):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {attributes}>{inside}</svg>'.encode()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        self.server.answers.get(self.path, lambda request: request.answer(status=404))(self)

    def do_POST(self):
        self.body = self.rfile.read(int(self.headers["Content-Length"]))
        self.do_GET()

    def answer(self, content=b"", status=200, headers=None):
        """With an `ETag` or `Last-Modified` that the client has, the answer is 304."""
        headers = headers or {}
        for validator, condition in (
            ("ETag", "If-None-Match"),
            ("Last-Modified", "If-Modified-Since"),
        ):
            if validator in headers and headers[validator] == self.headers[condition]:
                content, status = b"", 304
        self.status = status
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


class Origin(ThreadingHTTPServer):
    def __init__(self, address="127.0.0.1", tls=None):
        super().__init__((address, 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"http{'s' if tls else ''}://{address}:{self.server_port}"
        self.answers, self.requests, self.stopped = {}, [], Event()
        Thread(target=self.serve_forever, args=[0.005], daemon=True).start()

    def serve(self, path, content=b"", status=200, **headers):
        """Gives the address. The content is bytes, or a function that answers the request."""
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        self.answers[path] = (
            content
            if callable(content)
            else lambda request: request.answer(content, status, headers)
        )
        return self.url + path

    def handle_error(self, *_):
        """Clients are meant to hang up on some answers."""

    def __exit__(self, *_):
        self.stopped.set()
        self.shutdown()
        self.server_close()


@pytest.fixture
def origin(settings):
    settings.FETCH_ALLOW = [ip_network("127.0.0.1/32")]
    with Origin() as server:
        yield server
