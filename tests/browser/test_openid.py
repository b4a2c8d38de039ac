import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.authenticator import Authenticator
from tests.support.openid import openid_provider
from tests.support.pages import button, link
from tests.support.people import PASSWORD
from tests.support.services import use_providers

from .test_accessibility import serious_findings

pytestmark = pytest.mark.filterwarnings("ignore::authlib.deprecate.AuthlibDeprecationWarning")

CLAIMS = {"name": "Dora Márquez", "email": "alice@example.org", "email_verified": True}


@pytest.fixture(scope="module")
def issuer():
    with openid_provider("d1", CLAIMS) as issuer:
        yield issuer


@pytest.fixture(autouse=True)
def provider(issuer, live_server, settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    settings.SITE_URL = live_server.url
    callbacks = {"redirect_uris": [f"{live_server.url}/login/with/oidc/callback"]}
    client = httpx.post(f"{issuer}/oauth2/clients", json=callbacks).json()
    use_providers(
        settings,
        OIDC_NAME="Acme",
        OIDC_ISSUER=issuer,
        OIDC_CLIENT_ID=client["client_id"],
        OIDC_CLIENT_SECRET=client["client_secret"],
    )


def go_round(page, start="Continue with Acme", answer="d1"):
    page.route(re.compile("^https:"), lambda route: route.abort())  # its page names a CDN
    link(page, start).click()
    button(page, answer).first.click()


def test_a_newcomer_hesitates_joins_and_comes_back_whoever_has_their_address(browse, alice):
    alice.set_email(CLAIMS["email"])
    page = browse("/login?next=/latest")
    go_round(page, answer="Deny")
    expect(page.get_by_role("alert")).to_contain_text("cancelled")

    go_round(page)
    expect(page.get_by_label("Username")).to_have_value("Dora-Marquez")
    assert serious_findings(page) == []
    page.get_by_label("Username").fill("dora")
    button(page, "Create account").click()
    expect(page.get_by_text("Welcome, dora.")).to_be_visible()
    expect(page).to_have_url("/latest")

    page.context.clear_cookies()
    page.goto("/settings")
    go_round(page)
    expect(page).to_have_url("/settings")
    expect(page.locator(".menu summary")).to_have_text("dora")


def test_a_member_links_signs_in_with_a_second_factor_and_unlinks(browse, alice):
    app = Authenticator(alice)
    page = browse("/settings/password", alice)

    go_round(page, "Link")
    page.get_by_label("Your password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_text("linked to Dora Márquez")).to_be_visible()

    page.context.clear_cookies()
    page.reload()
    go_round(page)
    page.get_by_label("Code from your app").fill(app.code())
    assert serious_findings(page) == []
    button(page, "Sign in").click()

    link(page, "Unlink").click()
    page.get_by_label("Your password").fill(PASSWORD)
    button(page, "Unlink").click()
    expect(page.get_by_text("not linked")).to_be_visible()
