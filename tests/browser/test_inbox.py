from playwright.sync_api import expect

from tests.support.live_process import wait_until
from tests.support.pages import button, link


def test_a_reply_arrives_and_is_voted_on_and_answered_in_the_inbox(live, browse, post, alice, bob):
    page = browse("/", alice)
    wait_until("streaming", page)
    remark = bob.comment(post, "Really?")
    expect(page.locator(".masthead .count")).to_have_text("1")

    with page.expect_navigation():  # which waits for its scripts too
        link(page, "Inbox 1").click()
    button(page, "Vote up").click()
    link(page, "reply").click()
    page.get_by_label("Your comment").fill("Really.")
    page.keyboard.press("Control+Enter")

    expect(page.locator(".answered")).to_have_text("Really.")
    expect(page.locator(".masthead .count")).to_be_empty()
    thread = alice.results(f"posts/{post['id']}/comments/")
    assert [(c["parent_id"], c["my_vote"]) for c in thread] == [(None, 1), (remark["id"], 0)]


def test_a_conversation_is_live_for_both(live, browse, alice, bob):
    hers = browse("/users/bob", alice)
    link(hers, "Message").click()
    hers.get_by_label("Subject").fill("Tea")
    hers.get_by_label("Message", exact=True).fill("At five?")
    button(hers, "Send").click()
    expect(hers.locator(".letter")).to_have_count(1)
    his = browse("/messages/1", bob)
    wait_until("streaming", hers, his)

    his.get_by_label("Message", exact=True).fill("At *six*.")
    button(his, "Send").dblclick()

    for page in (hers, his):
        expect(page.locator(".letter .prose")).to_have_text(["At five?", "At six."])
    assert alice.results("me/notifications/?unread=true") == []
