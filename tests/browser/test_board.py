import re

from playwright.sync_api import expect

from tests.support.boards import said, say
from tests.support.pages import button, link, scrolls_sideways
from yolonews.core import clock

AT_12_42_10 = 1_900_000_000 - 18_270


def test_times_start_replies_and_light_up_what_they_refer_to(browse, alice, bob):
    with clock.at(AT_12_42_10):
        say(bob, "First")
        say(bob, "Second, for alice")
    page = browse("/board", alice)

    link(page, "12:42:10²").click()
    page.keyboard.type("yes, Alice here")
    page.keyboard.press("Enter")
    page.locator(".reference").hover()

    expect(page.locator(".referred .said")).to_have_text("Second, for alice")
    expect(page.locator(".for-me .said")).to_have_text(
        ["Second, for alice", "12:42:10² yes, Alice here"]
    )
    expect(page.get_by_label("Message", exact=True)).to_be_empty()


def test_a_refused_message_stays_in_the_field(redis, browse, alice):
    say(alice, "x" * 500)
    page = browse("/board", alice, phone=True)
    redis.set(f"plonk/{alice.id}", 1, ex=1000)

    page.get_by_label("Message", exact=True).fill("My words")
    button(page, "Send").click()

    expect(page.get_by_role("alert")).to_have_text(re.compile("can't write on boards until"))
    expect(page.get_by_label("Message", exact=True)).to_have_value("My words")
    assert not scrolls_sideways(page)


def test_without_javascript_a_time_starts_a_reply_and_the_form_sends_it(browse, alice, bob):
    with clock.at(AT_12_42_10):
        say(bob, "Anyone?", "writing")
    page = browse("/board/writing", alice, java_script_enabled=False)

    link(page, "12:42:10").click()
    page.wait_for_url("**reply=**")
    page.get_by_label("Message", exact=True).press("End")
    page.keyboard.type("me")
    button(page, "Send").click()

    expect(page.locator(".said")).to_have_count(2)
    assert said(bob, "writing") == ["Anyone?", "12:42:10 me"]
