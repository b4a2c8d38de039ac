from playwright.sync_api import expect

from tests.support.pages import button, link
from yolonews.core.background import events


def test_an_answer_is_counted_in_the_header_until_it_is_read(browse, post, alice, bob):
    bob.comment(post, "A question")
    page = browse("/", alice)
    count = page.locator("#unread-threads")
    expect(count).to_have_text("1")

    count.click()
    link(page, "Threads").click()
    expect(page.locator(".post .title")).to_have_text([post["title"]])
    link(page, "1 comment").click()

    expect(page.locator(".comment .prose")).to_have_text("A question")
    assert count.text_content() == ""
    assert alice.ids("me/dashboard/") == []


def test_mark_all_read_empties_the_dashboard(browse, post, alice, bob):
    bob.comment(post)
    bob.comment(bob.submit(text="Words"), "What do you say, @alice?")
    page = browse("/dashboard", alice, java_script_enabled=False)
    expect(page.locator("#unread-threads")).to_have_text("2")

    button(page, "Mark all read").click()

    expect(page.get_by_text("You’re all caught up")).to_be_visible()
    expect(page.locator("#unread-threads")).to_be_hidden()


def test_subscribe_brings_a_threads_comments_to_the_dashboard(browse, post, alice, bob):
    page = browse(post["path"], bob)

    button(page, "subscribe").click()
    expect(button(page, "unsubscribe")).to_be_visible()
    alice.comment(post)
    events.drain()

    assert bob.ids("me/dashboard/") == [post["id"]]


def test_silence_keeps_a_threads_comments_off_the_dashboard(browse, post, alice, bob):
    page = browse(post["path"], alice)

    button(page, "silence").click()
    expect(button(page, "unsilence")).to_be_visible()
    bob.comment(post)
    events.drain()

    assert alice.ids("me/dashboard/") == []
