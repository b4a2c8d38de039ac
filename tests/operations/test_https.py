"""`serve --domain`, with a real Caddy, and Pebble as the authority."""

import json
import os
import re
import socket
import ssl
import subprocess
from contextlib import suppress
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import httpx
import pytest
from django.core.management import CommandError

from tests.support.sites import eventually, free_port
from yolonews.operations.caddy import Caddy

pytestmark = pytest.mark.slow


class Pebble:
    def __init__(self, folder, http_port, https_port, lifetime):
        self.certificate, key = folder / "pebble.pem", folder / "pebble.key"
        request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=pebble"
        request += " -addext subjectAltName=IP:127.0.0.1"
        subprocess.run(
            ["openssl", *request.split(), "-keyout", key, "-out", self.certificate],
            check=True,
            capture_output=True,
        )
        self.port = free_port()
        self.url = f"https://127.0.0.1:{self.port}/dir"
        options = {
            "listenAddress": f"127.0.0.1:{self.port}",
            "managementListenAddress": f"127.0.0.1:{self.port + 1}",
            "certificate": str(self.certificate),
            "privateKey": str(key),
            "httpPort": http_port,
            "tlsPort": https_port,
            "certificateValidityPeriod": lifetime,
        }
        (folder / "pebble.json").write_text(json.dumps({"pebble": options}))
        calm = {"PEBBLE_VA_NOSLEEP": "1", "PEBBLE_WFE_NONCEREJECT": "0"}
        self.process = subprocess.Popen(
            ["pebble", "-config", folder / "pebble.json"],
            env=os.environ | calm,
            stdout=subprocess.DEVNULL,
        )
        self.roots = folder / "roots.pem"
        self.roots.write_text(self.certificate.read_text() + eventually(self.root))

    def root(self):
        with suppress(httpx.ConnectError):
            trust = ssl.create_default_context(cafile=self.certificate)
            return httpx.get(
                f"https://127.0.0.1:{self.port + 1}/roots/0", verify=trust, trust_env=False
            ).text


@pytest.fixture
def secure_site(new_site, tmp_path):
    authorities = []

    def make(lifetime=86400, validated_at=None):
        http_port = free_port()
        https_port = http_port + 1
        with (
            socket.create_server(("127.0.0.1", http_port)),
            socket.create_server(("127.0.0.1", https_port)),
        ):
            pebble = Pebble(
                tmp_path, validated_at or http_port, validated_at or https_port, lifetime
            )
            site = new_site(ACME_URL=pebble.url)
        authorities.append(pebble)
        site.env["SSL_CERT_FILE"] = str(pebble.roots)
        site.options = f"--domain localhost --host 127.0.0.1 --http-port {http_port} --https-port {https_port}".split()
        site.url, site.http_port, site.https_port = (
            f"https://localhost:{https_port}",
            http_port,
            https_port,
        )
        site.trust = ssl.create_default_context(cafile=pebble.roots)
        return site

    yield make
    for pebble in authorities:
        pebble.process.terminate()
        pebble.process.wait()


def serial_number(site):
    with (
        suppress(OSError),
        socket.create_connection(("127.0.0.1", site.https_port)) as plain,
        site.trust.wrap_socket(plain, server_hostname="localhost") as secure,
    ):
        return secure.getpeercert()["serialNumber"]


def test_one_command_serves_pages_and_streams_over_https(secure_site):
    site = secure_site()
    site.serve(*site.options)
    browser = httpx.Client(verify=site.trust, trust_env=False)

    setup = browser.get(re.search(r"admin at (\S+)", site.output)[1])
    plain = browser.get(f"http://localhost:{site.http_port}/latest?a=1")
    site.command("backup")
    checked = site.command("doctor")

    assert setup.status_code == 200
    assert "Secure" in setup.headers["Set-Cookie"]
    assert f"{site.url}/live/" in setup.headers["Content-Security-Policy"]
    assert plain.headers["Location"] == f"{site.url}/latest?a=1"
    verdicts = {line.split()[1]: line.split()[0] for line in checked.stdout.splitlines()}
    assert [verdicts[n] for n in ("address", "proxy", "streams", "restore")] == ["fine"] * 4
    assert (verdicts["mail"], checked.returncode) == ("fault", 1)

    first = serial_number(site)
    os.kill(site.pid_of("caddy"), 9)
    eventually(lambda: "caddy stopped" in site.output)
    assert eventually(lambda: serial_number(site)) == first
    site.stop()
    assert serial_number(site) is None


def test_the_certificate_is_renewed(secure_site):
    site = secure_site(lifetime=12)
    site.serve(*site.options)
    first = eventually(lambda: serial_number(site))

    assert eventually(lambda: serial_number(site) not in (None, first))


def test_a_name_that_leads_to_another_server_gets_one_sentence(secure_site):
    other = HTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler)
    Thread(target=other.serve_forever, daemon=True).start()
    site = secure_site(validated_at=other.server_port)

    site.start(*site.options)
    eventually(lambda: "No certificate" in site.output)
    other.shutdown()

    [_asking, sentence] = site.output.splitlines()
    assert sentence.startswith("No certificate yet for localhost, since")
    assert "DNS records" in sentence


def test_a_taken_port_gets_one_sentence(secure_site):
    site = secure_site()

    with socket.create_server(("127.0.0.1", site.https_port)):
        ended = site.command("serve", "--port", site.port, *site.options)

    [sentence] = ended.stderr.splitlines()
    assert f"Another program has port {site.https_port}" in sentence


def test_a_name_without_a_record_gets_one_sentence(monkeypatch):
    def find_nothing(*_):
        raise socket.gaierror

    port = free_port()
    monkeypatch.setattr(socket, "getaddrinfo", find_nothing)

    with pytest.raises(CommandError, match=r"news\.example\.org has no DNS record"):
        Caddy("news.example.org", "127.0.0.1", port, port + 1, 0).refuse_unless_it_can_start()
