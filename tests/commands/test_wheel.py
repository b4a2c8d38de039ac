"""The site as an operator installs it: from a wheel, far from the checkout."""

import gzip
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.support.pages import button, loads_of
from tests.support.people import PASSWORD
from tests.support.processes import client
from tests.support.sites import Site

pytestmark = pytest.mark.slow

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=CHECKOUT, check=True, capture_output=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def site(wheel, tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("site"))
    venv.create(environment := site.folder / "venv", symlinks=True)
    packages = next(environment.glob("lib/*/site-packages"))
    with ZipFile(wheel) as archive:
        archive.extractall(packages)
    # Lends the libraries, but not the checkout: `.pth` files of a lent folder are not read.
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    site.env.pop("PYTHONPATH", None)
    site.program = [environment / "bin" / "python", "-m", "yolonews"]
    made = site.command("demo", "--users", 20, "--posts", 40, "--comments", 40)
    assert made.returncode == 0, made.stderr
    try:
        yield site.serve()
    finally:
        site.stop()


@pytest.fixture(scope="module")
def token(site):
    account = {"username": "dora", "password": PASSWORD}
    with client(site) as http:
        http.post("/api/users/", json=account)
        return http.post("/api/auth/login/", json=account).json()["token"]


def test_the_wheel_declares_the_command_and_leaves_out_the_tests(wheel):
    with ZipFile(wheel) as archive:
        names = archive.namelist()
        entry_points = archive.read(next(n for n in names if n.endswith("entry_points.txt")))

    assert b"yolonews = yolonews.cli:main" in entry_points
    assert [name for name in names if name.startswith(("tests/", "data/"))] == []


def test_the_code_that_runs_is_the_wheels(site):
    where = site.command("shell", "--no-imports", "-c", "import posts; print(posts.__file__)")

    assert Path(where.stdout.strip()).is_relative_to(site.folder)


@pytest.mark.parametrize("path", ["/latest", "/posts/1", "/comments", "/signup", "/api/schema/"])
def test_pages_are_served(site, path):
    with client(site) as http:
        assert http.get(path, follow_redirects=True).status_code == 200


def test_its_scripts_vote_without_a_reload(site, token, open_browser):
    page = open_browser(site.url, token)
    page.goto("/")
    vote, loads = button(page, "Vote up").first, loads_of(page)

    vote.click()

    expect(vote).to_have_attribute("aria-pressed", "true")
    assert loads == []


def test_the_api_browser_lists_the_routes(site, open_browser):
    page = open_browser(site.url)

    page.goto("/api/docs/")

    expect(page.locator("[data-path='/api/auth/login/']").first).to_be_visible(timeout=30_000)


def test_the_front_page_with_all_its_assets_is_under_50_kb_compressed(site, token, open_browser):
    page, responses = open_browser(site.url, token), []
    page.on("response", lambda response: responses.append(response))

    page.goto("/")

    assert page.locator(".post").count() == 30
    assert {r.request.resource_type for r in responses} >= {"document", "stylesheet", "script"}
    assert all(r.ok and r.url.startswith(site.url) for r in responses)
    assert sum(len(gzip.compress(r.body())) for r in responses) < 50_000
    for response in responses:
        if response.request.resource_type in ("stylesheet", "script"):
            assert "immutable" in response.headers["cache-control"], response.url
