import pytest
from playwright.sync_api import expect

from tests.support.articles import Draft
from tests.support.live_process import skip_the_wait, wait_until
from tests.support.pages import button, scrolls_sideways


@pytest.fixture
def draft(alice):
    return Draft(alice)


@pytest.fixture
def workshop(browse, draft):
    """Opens the draft with a clock that the test can put forward."""

    def open_(person, **options):
        page = browse("/healthz", person, **options)
        page.clock.install()
        page.goto(draft.path)
        wait_until("polling", page)
        return page

    return open_


def type_into(page, text, part="p-1", opener="Edit"):
    button(page.locator(f"#part-{part}"), opener).click()
    field = page.locator(f"#part-{part} textarea")
    field.fill(text)
    return field


def expect_text(page, *paragraphs):
    expect(page.locator(".editor")).to_have_count(0)
    expect(page.locator(".part > .prose")).to_have_text(list(paragraphs))


def test_each_part_is_edited_in_place(workshop, draft, alice):
    page = workshop(alice, phone=True)

    type_into(page, "Third.", "p-new", "Add a paragraph")
    button(page, "Save").click()
    expect_text(page, "First.", "Second.", "Third.")
    type_into(page, "Never mind.")
    page.on("dialog", lambda dialog: dialog.accept())
    button(page, "Cancel").click()
    expect_text(page, "First.", "Second.", "Third.")
    button(page.locator("#part-p-2"), "Edit").click()
    button(page, "Remove").click()
    expect_text(page, "First.", "Third.")
    type_into(page, "Third.\n\nFirst.", "reorganize", "Reorganize the whole text")
    assert not scrolls_sideways(page)
    button(page, "Save").click()
    expect_text(page, "Third.", "First.")
    button(page.locator("#part-title"), "Edit").click()
    page.get_by_label("Title").fill("Spring tides")
    page.keyboard.press("Enter")

    expect(page.locator("h1")).to_have_text("Spring tides")
    expect(button(page.locator("#part-title"), "Edit")).to_be_focused()
    assert draft.holders == {}


def test_typing_renews_the_lock_and_a_slow_renewal_does_not_outlive_the_save(
    redis, workshop, draft, carol
):
    page, key, held = workshop(carol), f"locks/{draft.id}/p/1", []
    field = type_into(page, "Slowly")
    redis.expire(key, 100)

    page.clock.fast_forward(31_000)
    with page.expect_response("**/edit/p/1"):
        field.press("!")
    assert redis.ttl(key) > 1000

    page.route("**/lock/p/1", lambda route: held.append(route))
    page.clock.fast_forward(31_000)
    with page.expect_request("**/lock/p/1"):
        field.press("!")
    saves = []
    page.on("request", lambda request: request.url.endswith("/edit/p/1") and saves.append(request))
    button(page, "Save").click()
    expect(page.locator(".editor")).to_have_attribute("aria-busy", "true")
    assert saves == []
    with page.expect_response("**/lock/p/1"):
        held[0].continue_()

    expect_text(page, "Slowly!!", "Second.")
    assert draft.holders == {}


@pytest.mark.parametrize("reloading", [False, True])
def test_an_overtaken_save_shows_both_versions(redis, workshop, draft, alice, carol, reloading):
    page = workshop(carol)
    field = type_into(page, "Mine.")
    redis.delete(f"locks/{draft.id}/p/1")
    draft.edit(alice, "Hers.")
    if reloading:
        page.reload()
        button(page.locator("#part-p-1"), "Edit").click()

    button(page, "Save").click()

    expect(page.locator(".theirs pre")).to_have_text("Hers.")
    expect(field).to_have_value("Mine.")
    expect(field).to_be_focused()
    field.fill("Both.")
    button(page, "Save").click()
    expect_text(page, "Both.", "Second.")


def test_my_words_stay_when_the_save_fails(workshop, draft, alice, carol):
    page = workshop(carol)
    type_into(page, "Mine.")

    page.route("**/edit/p/1", lambda route: route.abort(), times=1)
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text("The site can’t be reached")
    draft.unlock(alice)
    alice.api("DELETE", f"{draft.route}paragraphs/1/")
    button(page, "Save").click()

    expect(page.get_by_role("alert")).to_contain_text("is gone")
    expect(page.locator("#part-p-new textarea")).to_have_value("Mine.")


def test_my_words_stay_when_the_article_is_published_without_them(workshop, draft, carol, ada):
    page = workshop(carol)
    field = type_into(page, "Mine.")
    draft.submit(force=True)
    draft.decide(ada, "accept")

    skip_the_wait(page)

    expect(page.locator("#toast")).to_contain_text("no longer a draft")
    expect(field).to_have_value("Mine.")


def test_others_edits_arrive_around_what_i_am_doing(workshop, draft, alice, carol):
    page = workshop(alice)
    page.get_by_text("Discard", exact=True).click()
    field = type_into(page, "Mine", "p-2")
    carol.api("POST", f"{draft.route}paragraphs/", {"text": "Between.", "after": 1})
    carol.api("POST", f"{draft.route}paragraphs/", {"text": "Last."})
    carol.api("DELETE", f"{draft.route}paragraphs/1/")

    skip_the_wait(page)

    expect(page.locator(".part > .prose")).to_have_text(["Between.", "Second.", "Last."])
    expect(field).to_be_focused()
    expect(field).to_have_value("Mine")
    expect(button(page, "Discard it for good")).to_be_visible()


def test_without_javascript_a_lock_is_broken_and_the_paragraph_edited(browse, draft, alice, carol):
    draft.lock(carol)
    page = browse(draft.path, alice, java_script_enabled=False)

    button(page, "Break lock").click()
    button(page.locator("#part-p-1"), "Edit").click()
    page.get_by_label("Text").fill("Mine.")
    assert draft.holders == {"p/1": "alice"}
    button(page, "Save").click()

    expect_text(page, "Mine.", "Second.")
