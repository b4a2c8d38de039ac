import json

import pyotp
from playwright.sync_api import expect

from tests.support.pages import button, link, scrolls_sideways
from tests.support.people import PASSWORD

from .test_accessibility import serious_findings


def assert_usable(page):
    assert (serious_findings(page), scrolls_sideways(page)) == ([], False), page.url


def test_a_member_sets_up_two_factor_and_signs_in_with_a_recovery_code(browse, alice):
    page = browse("/settings/password", alice, phone=True)

    link(page, "Set up").click()
    page.get_by_label("Your password").fill(PASSWORD)
    assert_usable(page)
    secret = page.locator("code.secret").inner_text()
    page.get_by_label("Code from the app").fill(pyotp.TOTP(secret).now())
    button(page, "Turn on").click()
    codes = page.locator("#recovery-codes").inner_text().split()
    assert_usable(page)

    page.context.clear_cookies()
    page.goto("/settings/devices")
    page.get_by_label("Username").fill("alice")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in").click()
    page.get_by_label("Code from your app").fill(codes[-1])
    button(page, "Sign in").click()

    expect(page.locator(".rows li", has_text="this one")).to_contain_text("Chrome on")
    page.get_by_label("Name").fill("backup-" * 20)
    button(page, "Make a token").click()
    expect(button(page, "Revoke")).to_be_visible()
    assert_usable(page)


def test_a_member_takes_their_data_and_leaves(browse, alice, post):
    page = browse("/settings/account", alice, phone=True)
    assert_usable(page)

    with page.expect_download() as download:
        link(page, "Download my data").click()
    assert download.value.suggested_filename == "alice.json"
    assert json.loads(download.value.path().read_bytes())["posts"][0]["title"] == post["title"]

    page.get_by_label("Your password").fill(PASSWORD)
    button(page, "Close my account").click()
    expect(page.get_by_text("Your account is closed.")).to_be_visible()
    alice.api("GET", "me/", status=401)
