"""The shipped nginx configuration in front of a real site, which shares the test's data."""

import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

import httpx
import pytest
from django.conf import settings

from tests.support import polls
from tests.support.boards import say
from tests.support.people import PASSWORD
from tests.support.processes import send_form
from tests.support.sites import Site, eventually, free_port
from tests.support.streams import events_in

pytestmark = pytest.mark.slow

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin:/usr/local/sbin")
CERTIFICATE = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
# What a distribution's own nginx.conf would put around it.
AROUND = """daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path other; uwsgi_temp_path other; scgi_temp_path other;
    include yolonews.conf;
}"""


def listens(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


@contextmanager
def nginx_before(site, plain_port, secure_port):
    configuration = Path(settings.BASE_DIR, "deploy/nginx.conf").read_text()
    for shipped, here in {
        "127.0.0.1:8000;": f"127.0.0.1:{site.port};",
        "127.0.0.1:8001;": f"127.0.0.1:{site.port + 1};",
        "listen 80;": f"listen 127.0.0.1:{plain_port};",
        "listen [::]:80;": f"listen 127.0.0.1:{plain_port + 1};",
        "listen 443 ": f"listen 127.0.0.1:{secure_port} ",
        "listen [::]:443 ": f"listen 127.0.0.1:{secure_port + 1} ",
        "/etc/letsencrypt/live/news.example.org": str(site.folder),
        "/var/cache/yolonews-nginx": str(site.folder / "cache"),
        "/var/log/nginx": str(site.folder),
        "news.example.org": "localhost",
    }.items():
        assert shipped in configuration
        configuration = configuration.replace(shipped, here)
    (site.folder / "yolonews.conf").write_text(configuration)
    (site.folder / "nginx.conf").write_text(AROUND)
    names = "-addext subjectAltName=DNS:localhost -keyout privkey.pem -out fullchain.pem"
    command = f"openssl {CERTIFICATE} {names}".split()
    subprocess.run(command, cwd=site.folder, check=True, capture_output=True)
    command = [NGINX, "-p", site.folder, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as nginx:
        try:
            eventually(lambda: listens(secure_port) or nginx.poll() is not None)
            yield
        finally:
            nginx.terminate()


@pytest.fixture(scope="module")
def site(redis_server, tmp_path_factory):
    if not NGINX:
        pytest.skip("nginx is not installed")
    url = f"https://localhost:{(secure_port := free_port())}"
    site = Site(
        tmp_path_factory.mktemp("site"),
        SITE_URL=url,
        LIVE_URL=f"{url}/live",  # as it is by default, for an address without a port
        TRUSTED_PROXIES="127.0.0.1",
        REDIS_URL=settings.REDIS_URL,
        SECRET_KEY=settings.SECRET_KEY,
        REDIS_TIMEOUT=20,
    )
    site.url, site.plain_port = url, free_port()
    try:
        with nginx_before(site, site.plain_port, secure_port):
            site.serve("--only", "web,live")
            eventually(lambda: listens(site.port + 1))
            yield site
    finally:
        site.stop()


@pytest.fixture
def https(site):
    trust = ssl.create_default_context(cafile=site.folder / "fullchain.pem")
    with httpx.Client(base_url=site.url, verify=trust, trust_env=False, timeout=30) as client:
        yield client


def test_check_deploy_is_clean_with_an_https_address(new_site):
    site = new_site(SITE_URL="https://news.example.org")

    result = site.command("check", "--deploy", "--fail-level", "DEBUG")

    assert (result.returncode, result.stderr) == (0, "")


def test_doctor_finds_the_address_proxy_and_streams_in_order(site):
    site.env["SSL_CERT_FILE"] = str(site.folder / "fullchain.pem")

    assert [line.split()[0] for line in site.command("doctor").stdout.splitlines()[:3]] == [
        "fine"
    ] * 3


def test_plain_http_leads_to_https(site, https):
    response = https.get(f"http://localhost:{site.plain_port}/latest?a=b")

    assert response.headers["Location"] == "https://localhost/latest?a=b"


def test_a_browser_signs_up_and_gets_secure_cookies(site, https):
    https.headers["Origin"] = site.url

    page = send_form(https, "/signup", username="alice", password=PASSWORD)

    assert "Welcome, alice" in page.text
    assert "max-age" in page.headers["Strict-Transport-Security"]
    assert {c.name: c.secure for c in https.cookies.jar} == dict.fromkeys(
        ("auth", "csrftoken", "received"), True
    )
    assert https.get(re.search(r'"(/static/[^"]+\.css)"', page.text)[1]).status_code == 200


def test_lists_link_to_the_public_address(site, https, alice):
    alice.submit("One")
    alice.submit("Two")

    assert https.get("/api/posts/?limit=1").json()["next"].startswith(f"{site.url}/api/posts/?")


def test_a_stream_delivers_each_message_as_it_comes(redis, site, https, alice):
    redis.set(
        "push/id", 1000
    )  # or the emptied Redis would look like a restore, and it would say reload
    url = https.get("/api/boards/free/stream/").json()["url"]
    assert url.startswith(f"{site.url}/live/")

    with https.stream("GET", url) as stream:
        heard = (
            event["data"]["text"] for event in events_in(stream.iter_lines()) if "data" in event
        )
        for text in ("One", "Two"):
            say(alice, text)
            assert next(heard) == text


def test_a_visitor_cannot_pass_for_another_address(https, alice, mona):
    polls.accept(mona, poll := polls.propose(alice))
    route, body = f"/api/polls/{poll['id']}/answer/", {"answer_id": poll["answers"][0]["id"]}
    # From an address that, unlike nginx's own, the site doesn't trust.
    transport = httpx.HTTPTransport(verify=False, local_address="127.0.0.2")

    with httpx.Client(base_url=https.base_url, transport=transport, timeout=30) as elsewhere:
        claims = ({"X-Forwarded-For": f"192.0.2.{n}"} for n in (1, 2))
        answers = [elsewhere.post(route, json=body, headers=claim) for claim in claims]

    assert [answer.status_code for answer in answers] == [200, 409]
    assert https.post(route, json=body).status_code == 200


def test_a_body_that_is_too_large_is_told_the_limit(https):
    largest = b"{}".ljust(settings.MAX_BODY_SIZE)
    https.headers["Content-Type"] = "application/json"
    assert "username" in https.post("/api/users/", content=largest).json()["fields"]

    response = https.post("/api/users/", content=largest + b" ")

    assert (response.status_code, response.json()["code"]) == (413, "too_large")
    assert "2 MB" in response.json()["detail"]


def test_the_access_log_holds_no_secrets(site, https, alice):
    feed = urlsplit(alice.api("PUT", "me/feed-address/")["rss_url"]).path

    for path in (feed, "/reset/5ec2e7", "/signup?invitation=5ec2e7", "/about"):
        https.get(path)

    eventually(lambda: "GET /about" in (site.folder / "yolonews.log").read_text())
    log = (site.folder / "yolonews.log").read_text()
    assert '"GET /timeline/***" 200' in log
    assert "5ec2e7" not in log


def test_visitors_at_different_addresses_each_answer_a_poll_once(site, https, alice, mona):
    polls.accept(mona, poll := polls.propose(alice))

    for address in ("127.0.0.2", "127.0.0.3", "127.0.0.4") * 2:
        transport = httpx.HTTPTransport(verify=False, local_address=address)
        with httpx.Client(base_url=https.base_url, transport=transport, timeout=30) as browser:
            ballot = {"answer_id": poll["answers"][0]["id"]}
            answer = browser.post(
                f"/polls/{poll['id']}/answer", data=ballot, headers={"Origin": site.url}
            )
            assert answer.is_redirect

    assert polls.votes(alice, poll) == {"Tabs": 3, "Spaces": 0}


def test_a_tribune_client_posts_with_a_cookie_and_finds_its_id(site, https, alice):
    headers = {"Cookie": f"auth={alice.token}", "Referer": f"{site.url}/"}

    answer = https.post("/board", data={"message": "plop"}, headers=headers)

    assert (b"X-Post-Id", b"1") in answer.headers.raw


def test_nginx_keeps_a_visitors_page_and_never_a_members(site, https, alice):
    def has_story(**cookies):
        return (
            "Fresh news"
            in https.get(
                "/latest?kept", headers={"Cookie": urlencode(cookies)} if cookies else {}
            ).text
        )

    assert not has_story()
    assert (
        'data-user="alice"'
        in https.get("/latest?kept", headers={"Cookie": f"auth={alice.token}"}).text
    )
    alice.submit("Fresh news")

    assert has_story(auth=alice.token)
    eventually(has_story)
    kept = [file.read_bytes() for file in (site.folder / "cache").rglob("*") if file.is_file()]
    assert any(b"/latest?kept" in page for page in kept)
    assert not any(b"data-user" in page or alice.token.encode() in page for page in kept)


@pytest.mark.parametrize("path", ["/rss", "/tags"])
def test_a_304_passes_through_and_is_not_kept(site, https, path):
    address = f"{path}?{uuid4()}"
    etag = https.get(f"{address}other" if path == "/tags" else address).headers["ETag"]

    assert https.get(address, headers={"If-None-Match": etag}).status_code == 304
    assert https.get(address).status_code == 200
