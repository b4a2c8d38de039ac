from playwright.sync_api import expect

from tests.support.boards import say
from tests.support.live_process import skip_the_wait, wait_until
from tests.support.pages import button, loads_of


def write(page, text):
    field = page.get_by_label("Message", exact=True)
    field.fill(text)
    field.press("Enter")
    expect(field).to_be_empty()


def with_clock(page, path):
    page.clock.install()
    page.goto(path)
    return page


def test_two_browsers_miss_nothing_across_a_restart_of_the_live_process(live, browse, alice, bob):
    hers, his = browse("/board", alice), browse("/board", bob)
    wait_until("streaming", hers, his)
    loads = loads_of(his)
    for page in (hers, his):
        page.clock.install()
    # With no polling to fall back on, all that he sees has come through the stream.
    his.route("**/api/boards/free/messages/?*", lambda route: route.abort())

    write(hers, "Before")
    expect(his.locator(".said")).to_have_text(["Before"])
    live.kill()
    wait_until("polling", hers, his)
    write(hers, "While it is down")
    write(hers, "Still down")
    live.start()
    for page in (hers, his):
        skip_the_wait(page)
    wait_until("streaming", hers, his)
    write(his, "After")

    for page in (hers, his):
        expect(page.locator(".said")).to_have_text(
            ["Before", "While it is down", "Still down", "After"]
        )
    assert loads == []


def test_a_page_polls_when_the_stream_cannot_be_reached(browse, alice):
    say(alice, "Before")
    page = with_clock(browse("/healthz"), "/board")
    wait_until("polling", page)

    say(alice, "**After**")
    skip_the_wait(page)

    expect(page.locator(".said strong")).to_have_text("After", timeout=30_000)
    expect(page.locator(".said")).to_have_text(["Before", "After"])


def test_a_thread_offers_new_comments_without_moving_the_text(live, browse, post, alice, bob):
    first = bob.comment(post, "Old")
    other = alice.submit("Another")
    page = with_clock(browse("/healthz", alice), post["path"])
    skip_the_wait(page)
    wait_until("streaming", page)
    old = page.locator(f"#c{first['id']}")
    place = old.bounding_box()

    bob.comment(post, "A reply", first)
    bob.comment(post, "New")
    bob.comment(other)

    expect(button(page, "2 new comments")).to_be_visible()
    expect(page.locator("#unread-threads")).to_have_text("2")
    assert old.bounding_box() == place
    button(page, "2 new comments").click()
    expect(old.locator(".prose")).to_have_text(["Old", "A reply"])
    expect(page.locator(".comment.new .prose").last).to_have_text("New")
    expect(page.locator("#new-comments")).to_be_hidden()


def test_my_own_comment_is_not_offered_to_me(browse, post, alice, bob):
    page = with_clock(browse("/healthz", alice), post["path"])
    page.locator("main textarea").first.fill("Mine")
    page.locator("main form button.primary").first.click()
    expect(page.locator(".comment .prose")).to_have_text("Mine")

    bob.comment(post)
    skip_the_wait(page)

    expect(button(page, "1 new comment")).to_be_visible()
