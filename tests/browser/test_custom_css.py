from playwright.sync_api import expect

from tests.support.pages import button, link, scrolls_sideways

from .test_accessibility import serious_findings

LIGHT, DARK = "rgb(253, 252, 250)", "rgb(22, 21, 20)"


def test_a_theme_overrules_the_system_unless_it_is_automatic(browse, alice):
    page = browse("/settings/appearance", alice, phone=True)
    assert (serious_findings(page), scrolls_sideways(page)) == ([], False)

    for theme, by_system in [
        ("Dark", {"light": DARK}),
        ("Light", {"dark": LIGHT}),
        ("Automatic", {"dark": DARK, "light": LIGHT}),
    ]:
        page.get_by_label("Theme").select_option(label=theme)
        with page.expect_navigation():
            button(page, "Save").click()
        for system, background in by_system.items():
            page.emulate_media(color_scheme=system)
            expect(page.locator("body")).to_have_css("background-color", background)


def test_variables_restyle_the_site_and_css_that_hides_it_can_be_undone(browse, ada, alice):
    ada.api("PATCH", "site/", {"css": ":root { --accent: rgb(0, 0, 1); --text: rgb(0, 0, 2); }"})
    alice.api("PATCH", "me/appearance/", {"css": ":root { --accent: rgb(0, 0, 3); }"})
    page = browse("/", alice)
    submit = link(page.locator("header"), "Submit")
    expect(submit).to_have_css("background-color", "rgb(0, 0, 3)")
    expect(page.locator("body")).to_have_css("color", "rgb(0, 0, 2)")

    alice.api("PATCH", "me/appearance/", {"css": "html { display: none; }"})
    page.reload()
    expect(page.locator("body")).to_be_hidden()

    page.goto("/settings/appearance")
    page.get_by_label("Your own CSS").fill("")
    button(page, "Save").click()
    page.get_by_text("Saved.").wait_for()
    link(page, "Top").click()
    expect(submit).to_have_css("background-color", "rgb(0, 0, 1)")
