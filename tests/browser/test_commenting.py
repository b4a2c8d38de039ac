from playwright.sync_api import expect

from tests.support.pages import button, link, own_part


def write(scope, text):
    scope.get_by_label("Your comment").fill(text)


def test_comments_sent_from_one_page_are_each_shown_and_counted(browse, post, bob):
    page = browse(post["path"], bob)

    for text, heading in [("First", "1 comment"), ("Second", "2 comments")]:
        write(page, text)
        button(page, "Comment").click()
        expect(page.locator(".comment .prose").first).to_have_text(text)
        expect(page.get_by_label("Your comment")).to_be_empty()
        expect(page.get_by_role("heading", name=heading)).to_be_visible()


def test_ctrl_enter_pressed_twice_sends_and_shows_one_comment(browse, post, bob):
    page = browse(post["path"], bob)
    held = []
    page.route("**/comment", lambda route: held.append(route))
    write(page, "Once")

    page.keyboard.press("Control+Enter")
    page.keyboard.press("Control+Enter")
    page.unroute_all()  # lets the held requests go

    expect(page.get_by_label("Your comment")).to_be_empty()
    assert len(held) == 1
    expect(page.locator(".comment .prose")).to_have_text(["Once"])
    assert len(bob.results(f"posts/{post['id']}/comments/")) == 1


def test_an_edit_replaces_the_text_in_place_and_keeps_the_replies(browse, post, alice, bob):
    remark = bob.comment(post, "Teh moon")
    alice.comment(post, "Quite", remark)
    page = browse(post["path"], bob)
    mine = own_part(page, remark)

    link(mine, "edit").click()
    expect(mine.get_by_label("Your comment")).to_have_value("Teh moon")
    write(mine, "The moon")
    button(mine, "Save").click()

    expect(page.locator(".comment .prose")).to_have_text(["The moon", "Quite"])
    assert bob.api("GET", f"comments/{remark['id']}/")["text"] == "The moon"


def test_a_refused_comment_says_why_and_keeps_what_was_typed(browse, post, bob, settings):
    settings.MAX_COMMENT_LENGTH = 10
    page = browse(post["path"], bob)

    write(page, "Rather more than ten")
    button(page, "Comment").click()

    expect(page.get_by_role("alert")).to_contain_text("10")
    expect(page.get_by_label("Your comment")).to_have_value("Rather more than ten")
    write(page, "Shorter")
    button(page, "Comment").click()
    expect(page.locator(".comment .prose")).to_have_text("Shorter")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_comment_at_the_greatest_depth_offers_no_reply(browse, post, alice, bob, settings):
    settings.MAX_REPLY_DEPTH = 1
    top = alice.comment(post, "Shallow")
    deepest = alice.comment(post, "Deep", top)

    page = browse(post["path"], bob)

    expect(link(own_part(page, top), "reply")).to_be_visible()
    assert link(own_part(page, deepest), "reply").count() == 0
