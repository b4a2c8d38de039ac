from playwright.sync_api import expect

from tests.support.pages import button
from tests.support.people import PASSWORD


def test_the_queue_is_worked_by_keyboard(browse, ada, alice, visitor):
    ada.api("PATCH", "site/filters/", {"hold_words": ["casino"]})
    _bad, good = (alice.submit(title, text="A casino") for title in ("Win now", "On odds"))
    page = browse("/moderation/queue", ada)
    expect(page.locator("#keys")).to_be_visible()

    for key in "jja":
        page.keyboard.press(key)

    expect(page.locator("#queue .title")).to_have_text(["Win now"])
    assert visitor.ids("posts/") == [good["id"]]


def test_the_browser_does_the_proof_of_work(browse, ada, settings):
    settings.PROOF_OF_WORK_SIZE = 5000
    ada.api("PATCH", "site/", {"proof_of_work": True})
    page = browse("/signup")

    page.get_by_label("Username").fill("nina")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Create account").click()

    expect(page.get_by_text("Welcome, nina.")).to_be_visible()
