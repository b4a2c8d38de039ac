from playwright.sync_api import expect

from tests.support.live_process import wait_until
from tests.support.pages import button, link
from yolonews.core import caching


def test_two_members_write_an_article_and_moderators_publish_it(
    live, browse, alice, bob, mona, max, live_server
):
    hers = browse("/newsroom/new", alice)
    hers.get_by_label("Title").fill("Tides")
    hers.get_by_label("Text").fill("The moon pulls.\n\nThe sea follows.")
    button(hers, "Start").click()
    hers.get_by_label("Invite a writer").fill("bob")
    button(hers, "Invite").click()
    expect(hers.get_by_text("bob is invited")).to_be_visible()
    his = browse("/newsroom/1", bob)
    wait_until("streaming", hers, his)

    # She meets his lock, and adds a link meanwhile; neither disturbs the other's typing.
    button(his.locator("#part-p-1"), "Edit").click()
    his.locator(".editor textarea").fill("The *moon* pulls, and the sun.")
    expect(hers.locator("#part-p-1 .controls")).to_contain_text("bob is editing")
    button(hers, "Reorganize the whole text").click()
    expect(hers.locator("#toast")).to_contain_text("bob is editing")
    button(hers, "Add a link").click()
    hers.locator(".editor").get_by_label("Title").fill("Tide tables")
    hers.get_by_label("Address").fill(f"{live_server.url}/tags")
    button(hers, "Save").click()
    for page in (his, hers):
        expect(link(page, "Tide tables")).to_be_visible()
    expect(hers.locator(".editor")).to_have_count(0)
    button(hers, "Submit for review").click()
    expect(hers.get_by_text("bob is still editing")).to_be_visible()
    link(hers, "Go back").click()
    button(his, "Preview").click()
    expect(his.locator(".preview em")).to_have_text("moon")
    button(his, "Save").click()
    expect(hers.locator("#part-p-1 .prose")).to_have_text("The moon pulls, and the sun.")
    button(hers, "Submit for review").click()
    expect(his.get_by_text("Moderators are reviewing it")).to_be_visible()

    monas = browse("/moderation", mona)
    link(monas, "Tides").click()
    button(monas, "For").click()
    expect(his.locator("#tally a")).to_have_text(["mona"])
    max.api("PUT", "moderation/news/1/vote/", {"value": 1})
    expect(monas.locator("#tally a")).to_have_text(["max", "mona"])
    button(monas, "Publish").click()
    expect(his.locator(".system").last).to_contain_text("mona published the article.")
    expect(link(his, "published")).to_be_visible()

    visitors = browse("/")
    link(visitors, "Tides").click()
    expect(visitors.locator(".credits")).to_have_text("Written by alice and bob.")
    expect(visitors.locator(".hits")).to_have_text("0 clicks")
    link(visitors, "Tide tables").click()
    visitors.wait_for_url("**/tags")
    caching.clear_all()  # for visitors, clicks may lag
    visitors.goto("/posts/1")
    expect(visitors.locator(".hits")).to_have_text("1 click")
