from playwright.sync_api import expect

from tests.support import origins
from tests.support.pages import button, link

origin = origins.origin


def test_a_pasted_link_brings_its_title_and_earlier_discussions(browse, alice, bob, origin):
    tides = origin.serve("/tides", b"<title>Tides &lt;explained&gt;</title>")
    moons = origin.serve("/moons", b"<title>Moons</title>")
    alice.comment(earlier := alice.submit("<b>Seen before</b>", url=tides))
    page = browse("/submit", bob)

    page.get_by_label("Link").fill(tides)
    expect(page.get_by_label("Title")).to_have_value("Tides <explained>")
    expect(link(page, earlier["title"])).to_have_attribute("href", earlier["path"])
    expect(page.locator("#earlier")).to_contain_text("1 comment)")

    page.get_by_label("Link").fill(moons)
    expect(page.get_by_label("Title")).to_have_value("Moons")
    expect(page.locator("#earlier")).to_be_hidden()
    button(page, "Submit").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Moons")


def test_the_members_own_words_win_over_a_suggestion(browse, bob, origin):
    page = browse("/submit", bob)
    title = page.get_by_label("Title")

    page.get_by_label("Link").fill(origin.serve("/tides", b"<title>Tides</title>"))
    title.focus()
    expect(title).to_have_value("Tides")
    page.keyboard.type("Mine")
    expect(title).to_have_value("Mine")

    title.clear()
    page.route("**/api/link/title/", lambda route: (title.fill("Typed late"), route.continue_()))
    with page.expect_response("**/api/link/title/") as response:
        page.get_by_label("Link").fill(origin.serve("/moons", b"<title>Moons</title>"))
    assert response.value.json() == {"title": "Moons"}
    button(page, "Submit").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Typed late")


def test_a_typed_title_brings_similar_stories(browse, alice, bob):
    earlier = alice.submit("How the tides work")
    page = browse("/submit", bob)

    page.get_by_label("Title").fill("Working of a tide")
    expect(link(page, earlier["title"])).to_have_attribute("href", earlier["path"])
    expect(page.locator("#similar")).to_be_in_viewport()

    page.get_by_label("Title").fill("Baking bread")
    expect(page.locator("#similar")).to_be_hidden()
