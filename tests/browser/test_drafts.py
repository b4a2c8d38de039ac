from playwright.sync_api import expect

from tests.support.pages import button, link, own_part
from tests.support.people import PASSWORD


def test_a_half_typed_comment_survives_a_reload_until_it_is_sent(browse, post, bob):
    page = browse(post["path"], bob)
    box = page.get_by_label("Your comment")

    box.fill("Half a\nthought")
    page.reload()
    expect(box).to_have_value("Half a\nthought")

    button(page, "Comment").click()
    expect(page.locator(".comment")).to_have_count(1)
    page.reload()
    expect(box).to_be_empty()


def test_a_half_typed_reply_reopens_until_it_is_cancelled(browse, post, alice, bob):
    remark = alice.comment(post)
    page = browse(post["path"], bob)
    part = own_part(page, remark)

    link(part, "reply").click()
    part.get_by_label("Your comment").fill("On the contrary")
    page.reload()
    expect(part.get_by_label("Your comment")).to_have_value("On the contrary")

    page.on("dialog", lambda dialog: dialog.accept())
    link(part, "Cancel").click()
    page.reload()
    link(part, "reply").click()
    expect(part.get_by_label("Your comment")).to_be_empty()


def test_a_comment_that_could_not_be_sent_survives_a_reload(browse, post, bob):
    page = browse(post["path"], bob)
    page.get_by_label("Your comment").fill("From a tunnel")

    page.context.set_offline(True)
    button(page, "Comment").click()
    expect(page.get_by_role("alert")).to_contain_text("can’t be reached")
    page.context.set_offline(False)
    page.reload()

    expect(page.get_by_label("Your comment")).to_have_value("From a tunnel")


def test_a_half_typed_post_survives_a_reload_until_it_is_sent(browse, bob):
    page = browse("/submit", bob)
    title, text = page.get_by_label("Title", exact=True), page.get_by_label("Text", exact=True)

    title.fill("Notes")
    text.fill("So far")
    page.reload()
    expect(title).to_have_value("Notes")
    expect(text).to_have_value("So far")

    button(page, "Submit").click()
    expect(page.locator("h1")).to_have_text("Notes")
    page.goto("/submit")
    expect(title).to_be_empty()


def test_a_draft_is_not_shown_to_the_browsers_next_user(browse, post, bob, carol):
    page = browse(post["path"], bob)
    page.get_by_label("Your comment").fill("Private musings")

    page.context.add_cookies(
        [{"name": "auth", "value": carol.token, "url": page.evaluate("location.origin")}]
    )
    page.reload()

    expect(page.locator(".menu summary", has_text="carol")).to_be_visible()
    expect(page.get_by_label("Your comment")).to_be_empty()


def test_commenting_works_where_the_browser_refuses_storage(browse, post, bob):
    page = browse("/", bob)
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('Denied') }})"
    )
    page.goto(post["path"])

    page.get_by_label("Your comment").fill("No storage here")
    button(page, "Comment").click()

    expect(page.locator(".comment .prose")).to_have_text("No storage here")


def test_closing_the_account_drops_its_drafts(browse, post, bob):
    page = browse(post["path"], bob)
    page.get_by_label("Your comment").fill("Private musings")

    page.goto("/settings/account")
    page.locator("main [name=password]").fill(PASSWORD)
    page.locator("main [name=password]").press("Enter")

    expect(page.get_by_text("Your account is closed.")).to_be_visible()
    page.wait_for_load_state()
    assert "musings" not in page.evaluate("JSON.stringify(localStorage)")
