"""Typing goes on while the site is slow."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.support.articles import Draft
from tests.support.boards import said, say
from tests.support.pages import Slowed, button, scrolls_sideways
from tests.support.sites import eventually
from tests.support.village import picture


def test_quick_chat_lines_stay_apart(browse, alice):
    page = browse("/board", alice)
    slowed = Slowed(page, "**/api/boards/free/messages/")
    page.get_by_placeholder("Write a message").focus()

    for line in ("one", "two", "three"):
        page.keyboard.type(f"{line}\n")
    slowed.release()

    expect(page.locator(".said")).to_have_text(["one", "two", "three"])
    assert len(said(alice)) == 3


def test_typing_goes_on_after_two_pictures_of_one_name(browse, alice):
    page = browse("/submit", alice)
    field = page.locator("[name=text]")
    with page.expect_file_chooser() as chooser:
        button(page, "Picture").click()

    chooser.value.set_files(
        [
            {"name": "a.png", "mimeType": "image/png", "buffer": picture(colour=c)}
            for c in ("red", "blue")
        ]
    )
    expect(field).to_have_value(re.compile(r"^(!\[a\]\(/uploads/[^)]+\)){2}$"))
    page.keyboard.type(" More.")

    expect(field).to_have_value(re.compile(r"^(!\[a\]\(/uploads/[^)]+\)){2} More\.$"))


def test_two_tabs_keep_their_own_drafts(browse, alice):
    first = browse("/submit", alice)
    first.locator("[name=title]").fill("First")
    eventually(lambda: first.evaluate("localStorage.length"))
    second = first.context.new_page()
    second.goto(first.url)
    eventually(lambda: second.evaluate("document.querySelector('[data-several]').ownDraft"))
    second.locator("[name=title]").fill("Second")

    first.reload(), second.reload()

    expect(first.locator("[name=title]")).to_have_value("First")
    expect(second.locator("[name=title]")).to_have_value("Second")


def test_a_board_shows_and_takes_the_readers_own_time(browse, alice, bob):
    message = say(bob)
    alice.api("PATCH", "me/preferences/", {"time_zone": "Asia/Tokyo"})
    page = browse("/board", alice)
    own = f"{datetime.fromisoformat(message['created_at']).astimezone(ZoneInfo('Asia/Tokyo')):%H:%M:%S}"

    page.get_by_role("link", name=own).click()
    page.keyboard.type("yes\n")

    expect(page.locator(".reference")).to_have_text(own)
    assert f"{message['clock']} yes" in [
        each["text"] for each in bob.results("boards/free/messages/")
    ]


def test_the_masthead_is_one_line_on_a_phone(browse, alice):
    page = browse("/", alice)
    page.set_viewport_size({"width": 360, "height": 640})

    assert page.locator(".masthead").bounding_box()["height"] < 52
    assert not scrolls_sideways(page)
    button(page, "Menu").click()
    page.get_by_role("link", name="Polls").click()
    page.wait_for_url("**/polls")


@pytest.mark.parametrize("language", ["en", "fr", "de"])
def test_a_full_masthead_keeps_the_sites_name(browse, alice, ada, language):
    ada.api("POST", "sections/", {"name": "pier", "title": "Pier"})
    ada.comment(alice.submit())
    alice.send(f"/language/{language}")
    page = browse("/", alice)
    page.set_viewport_size({"width": 1200, "height": 640})

    assert page.locator(".brand span").evaluate("name => name.scrollWidth <= name.clientWidth")
    assert page.locator(".masthead").bounding_box()["height"] < 52


def test_words_typed_during_a_slow_save_go_to_their_own_paragraphs(browse, alice):
    draft = Draft(alice, text="One.")
    page = browse(draft.path, alice)
    button(page, "Add a paragraph").click()
    field = page.locator(".editor textarea")
    field.fill("Two.\n\nThree")
    slowed = Slowed(page, "**/edit/p/new")
    button(page, "Save").click()
    field.fill("Two, fixed.\n\nThree and more.")

    slowed.release()
    expect(field).to_have_count(2)
    for left in (1, 0):
        button(page, "Save").first.click()
        expect(field).to_have_count(left)

    expect(page.locator("#parts .prose p")).to_have_text(["One.", "Two, fixed.", "Three and more."])


def test_the_time_zone_starts_from_the_browsers(browse, alice):
    page = browse("/settings/language", alice, timezone_id="Asia/Kolkata")

    expect(page.get_by_label("Time zone")).to_have_value("Asia/Kolkata")


def test_a_restored_draft_leaves_an_emptied_field_empty(browse, alice, post):
    page = browse(f"/posts/{post['id']}/-/edit", alice)
    page.locator("[name=tags]").fill("")

    page.reload()

    expect(page.locator(".restored")).to_be_visible()
    expect(page.locator("[name=tags]")).to_have_value("")
