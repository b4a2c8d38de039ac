import gzip
import socket
import ssl
from datetime import UTC, datetime, timedelta
from threading import Event

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from tests.support.origins import Origin, picture
from yolonews.core.http import fetching
from yolonews.core.http.fetching import FetchFailed, fetch


def get(url, max_size=1000, seconds=20, **options):
    return fetch(url, max_size=max_size, seconds=seconds, **options)


def refusal(url, **options):
    with pytest.raises(FetchFailed) as failure:
        get(url, **options)
    return str(failure.value)


@pytest.fixture
def neighbour(origin):
    """A second server, outside the network that is allowed."""
    with Origin("127.0.0.2") as server:
        yield server


@pytest.fixture
def names(monkeypatch):
    """A name server. Each look-up of a name takes the next of its answers."""
    answers, resolve = {}, socket.getaddrinfo

    def look_up(host, *arguments, **options):
        name = host.decode() if isinstance(host, bytes) else host
        addresses = answers[name].pop(0) if name in answers else [host]
        return [entry for a in addresses for entry in resolve(a, *arguments, **options)]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return answers


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "[::ffff:127.0.0.1]", "2130706433"])
def test_loopback_is_refused_unless_it_is_allowed(origin, settings, host):
    settings.FETCH_ALLOW = []

    assert refusal(f"http://{host}:{origin.server_port}/") == "Its address is not public."
    assert origin.requests == []


def test_only_web_addresses_are_fetched(origin, tmp_path):
    for url in (origin.url.replace("http", "ftp"), tmp_path.as_uri()):
        assert refusal(url) == "It is not a web address."
        assert (
            refusal(origin.serve("/away", status=302, Location=url)) == "It is not a web address."
        )


def test_each_redirect_is_checked(origin, neighbour):
    url = origin.serve("/away", status=302, Location=neighbour.serve("/private", b"private"))

    assert refusal(url) == "Its address is not public."
    assert neighbour.requests == []


def test_the_address_that_was_checked_is_the_one_connected_to(origin, names):
    names["site.test"] = [["127.0.0.1"], ["127.0.0.2"]]
    origin.serve("/", b"here")

    assert get(f"http://site.test:{origin.server_port}/").content == b"here"
    assert names["site.test"] == [["127.0.0.2"]]
    assert origin.requests[0].headers["Host"] == f"site.test:{origin.server_port}"


def test_a_name_is_refused_if_any_of_its_addresses_is(origin, names):
    names["site.test"] = [["127.0.0.1", "127.0.0.2"]]

    assert refusal(f"http://site.test:{origin.server_port}/") == "Its address is not public."
    assert origin.requests == []


def test_a_proxy_in_the_environment_is_not_used(origin, neighbour, monkeypatch):
    monkeypatch.setenv("http_proxy", neighbour.url)
    monkeypatch.setenv("no_proxy", "")

    assert get(origin.serve("/", b"here")).content == b"here"
    assert neighbour.requests == []


def test_a_few_redirects_are_followed_and_no_more(origin, settings):
    origin.serve("/0", b"here")
    for hop, status in enumerate([301, 302, 307, 308], 1):
        origin.serve(f"/{hop}", status=status, Location=str(hop - 1))

    assert get(f"{origin.url}/{settings.MAX_REDIRECTS}").content == b"here"
    assert refusal(f"{origin.url}/{settings.MAX_REDIRECTS + 1}") == "It redirects too often."


def test_the_size_cap_is_exact(origin):
    url = origin.serve("/", b"x" * 1024**2)

    assert len(get(url, max_size=1024**2).content) == 1024**2
    assert refusal(url, max_size=1024**2 - 1).startswith("It is larger than")


def test_an_endless_body_is_refused_or_cut_short(origin):
    def endless(request):
        request.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
        while not origin.stopped.is_set():
            request.wfile.write(b"x" * 500)

    url = origin.serve("/", endless)

    assert refusal(url).startswith("It is larger than")
    assert get(url, truncate=True).content.startswith(b"x" * 1000)


def test_a_compressed_body_is_not_unpacked(origin):
    packed = gzip.compress(b"x" * 100_000)

    assert get(origin.serve("/", packed, Content_Encoding="gzip")).content == packed


@pytest.mark.parametrize("start", [b"HTTP/1.0 200 OK\r\nSlow: ", b"HTTP/1.0 200 OK\r\n\r\n"])
def test_an_origin_that_drips_bytes_is_hung_up_on(origin, start):
    hung_up = Event()

    def drip(request):
        try:
            request.wfile.write(start)
            while not origin.stopped.wait(0.02):
                request.wfile.write(b"x")
        except OSError:
            hung_up.set()

    assert refusal(origin.serve("/", drip), seconds=0.25) == "It took too long."
    assert not origin.requests or hung_up.wait(20)


def test_a_silent_origin_takes_too_long(origin):
    url = origin.serve("/", lambda request: origin.stopped.wait())

    assert refusal(url, seconds=0.05) == "It took too long."


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (b"HTTP/1.0 500 Oops\r\n\r\n", "It answered with status 500."),
        (b"HTTP/1.0 302 Found\r\n\r\n", "It answered with status 302."),
        (b"HTTP/1.0 302 Found\r\nLocation: http://[\r\n\r\n", "It can't be reached."),
        (b"HTTP/1.0 200 OK\r\nContent-Length: 9\r\n\r\nhalf", "It can't be reached."),
        (b"\x00not http", "It can't be reached."),
        (b"", "It can't be reached."),
    ],
)
def test_a_bad_answer_is_a_failure_with_a_reason(origin, answer, reason):
    assert refusal(origin.serve("/", lambda request: request.wfile.write(answer))) == reason


def test_a_port_where_nothing_listens_cannot_be_reached(origin):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))

        assert refusal(f"http://127.0.0.1:{deaf.getsockname()[1]}/") == "It can't be reached."


def test_https_is_verified_against_the_name(origin, names, certificate):
    names.update({"site.test": [["127.0.0.1"]], "other.test": [["127.0.0.1"]]})
    with Origin(tls=certificate) as secure:
        secure.serve("/", b"here")

        assert get(f"https://site.test:{secure.server_port}/").content == b"here"
        assert refusal(f"https://other.test:{secure.server_port}/") == "It can't be reached."
        assert len(secure.requests) == 1


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    """A server's context for `site.test`, which the client trusts."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=site.test")
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), 1)
        .not_valid_before(now - timedelta(1))
        .not_valid_after(now + timedelta(1))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("site.test")]), critical=False)
        .sign(key, SHA256())
        .public_bytes(Encoding.PEM)
    )
    pem = tmp_path / "site.pem"
    pem.write_bytes(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()) + signed)
    monkeypatch.setattr(
        fetching, "_tls", lambda: ssl.create_default_context(cadata=signed.decode())
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    return context


def test_images_and_titles_are_fetched_over_https(origin, names, certificate, alice, share, look):
    names["site.test"] = [["127.0.0.1"]] * 2
    with Origin(tls=certificate) as secure:
        secure.serve("/a.png", picture())
        secure.serve("/page", b"<title>Tides</title>")
        site = f"https://site.test:{secure.server_port}"
        moved = origin.serve("/old", status=301, Location=f"{site}/page")

        assert look(share(f"{site}/a.png")).content == picture()
        assert alice.api("POST", "link/title/", {"url": moved}) == {"title": "Tides"}
        assert look(share(f"{secure.url}/a.png")).status_code == 404  # not the certificate's name
