"""The rules that all forms share, tried on each form of each page."""

import pyotp
import pytest
from playwright.sync_api import expect

from tests.support.articles import Draft
from tests.support.pages import Slowed, button, link, own_part
from tests.support.people import PASSWORD
from tests.support.village import IMAGE, Village
from tests.test_permissions import COLUMNS, rows

TYPED = "form[method=post] :is(textarea, [type=text]):not([autocomplete=username], [autocomplete=one-time-code])"
# Enter presses a form's first button. That must be the highlighted one or its hidden twin, the only one, or off.
WRONG_DEFAULTS = """() => [...document.forms].filter((form) => {
  const buttons = [...form.elements].filter(({ type }) => type === "submit");
  return form.querySelector("[type=text], textarea") && buttons.length > 1
    && !buttons[0].disabled && !buttons[0].matches(".primary, .unseen");
}).map((form) => form.outerHTML.slice(0, 80))"""


def pages_with_forms(village, name):
    ids = village.ids | {"image": IMAGE, "image_hex": ""}
    for method, path, _, expected in rows():
        is_theirs = expected[COLUMNS.index(name)] == "ok" and (
            name == "alice" or expected[2] != "ok"
        )
        if method == "GET" and is_theirs and not path.startswith(("/api/", "/login", "/signup")):
            response = village.people[name].browser.get(path := path.format(**ids))
            if b"<textarea" in response.content or b'type="text"' in response.content:
                yield path
    if name == "ada":
        yield from (f"/newsroom/{ids['candidate']}", f"/polls/{ids['proposal']}")


@pytest.mark.parametrize("name", ["alice", "ada"])
def test_every_form_keeps_its_words_through_a_cut_connection_and_a_reload(browse, name):
    village, tried = Village(), 0
    page = browse("/", village.people[name])

    for path in pages_with_forms(village, name):
        page.goto(path)
        assert page.evaluate(WRONG_DEFAULTS) == [], path
        page.evaluate("document.querySelectorAll('main details').forEach((d) => (d.open = true))")
        fields = page.locator(TYPED).all()
        for number, field in enumerate(fields):
            field.fill(f"words{number}")
        page.context.set_offline(True)
        for form in page.locator(f"form:has({TYPED.partition(' ')[2]})[method=post]").all():
            form.evaluate("(form) => { form.noValidate = true; form.requestSubmit() }")
            expect(form.get_by_role("alert")).to_contain_text("can’t be reached")
            tried += 1
        page.context.set_offline(False)
        page.reload()
        assert [f.input_value() for f in fields] == [f"words{n}" for n in range(len(fields))], path
        while button(page, "Discard it").count():
            button(page, "Discard it").first.click()
        assert page.evaluate("localStorage.length") == 0, path

    assert tried > 10


def test_a_refused_post_is_kept_and_a_prefilled_one_is_not_replaced(browse, bob, settings):
    settings.SUBMIT_INTERVAL = 900
    bob.submit()
    page = browse("/submit", bob)
    title = page.get_by_label("Title", exact=True)
    expect(page.get_by_role("status").first).to_contain_text("you can submit again in")

    title.fill("Too soon")
    title.press("Enter")
    expect(page.get_by_role("alert")).to_be_visible()
    page.goto("/submit?title=From+a+bookmarklet")
    expect(title).to_have_value("From a bookmarklet")
    button(page, "Use it instead").click()

    expect(title).to_have_value("Too soon")


def test_a_post_whose_answer_was_lost_is_restored_and_then_made_once(browse, bob):
    page = browse("/submit", bob)
    page.route("**/submit", lambda r: (r.fetch(max_redirects=0), r.abort()), times=1)
    page.get_by_label("Title", exact=True).fill("Once")
    with page.expect_event("requestfailed"):
        button(page, "Submit").click(no_wait_after=True)
    page.wait_for_url("chrome-error://chromewebdata/")
    page.context.clear_cookies(name="received")

    page.goto("/submit")
    expect(page.locator(".restored")).to_contain_text("Your draft was restored.")
    button(page, "Submit").click()

    expect(page.locator("h1")).to_have_text("Once")
    assert len(bob.ids("posts/?sort=latest")) == 1


def test_a_double_click_on_a_slow_connection_still_shows_the_recovery_codes(browse, alice):
    page = browse("/settings/two-factor", alice, java_script_enabled=False)
    page.get_by_label("Your password").fill(PASSWORD)
    secret = page.locator("code.secret").inner_text()
    page.get_by_label("Code from the app").fill(pyotp.TOTP(secret).now())
    # The browser drops the first answer, and shows the second.
    page.route("**/two-factor", lambda r: (r.fetch(), r.fulfill(response=r.fetch())), times=1)

    button(page, "Turn on").click()

    expect(page.locator("#recovery-codes")).to_be_visible()


def test_words_typed_while_a_comment_is_on_its_way_stay(browse, post, bob):
    page = browse(post["path"], bob)
    box, slowed = page.get_by_label("Your comment"), Slowed(page, "**/-/comment")

    box.fill("First.")
    button(page, "Comment").dblclick()
    box.fill("First. Second.")
    slowed.release()

    expect(page.locator(".comment .prose")).to_have_text(["First."])
    expect(page.locator("#comment-count")).to_have_text("1 comment")
    page.reload()
    expect(box).to_have_value("Second.")


def test_words_typed_while_a_paragraph_is_saved_stay(browse, alice):
    draft = Draft(alice)
    page = browse(draft.path, alice)
    button(page.locator("#part-p-1"), "Edit").click()
    box, slowed = page.locator("#part-p-1 textarea"), Slowed(page, "**/edit/p/1")

    box.fill("One")
    button(page, "Save").click()
    box.fill("One and two")
    slowed.release()
    expect(page.locator("#toast")).to_contain_text("What you typed since")
    button(page, "Submit for review").click()
    expect(page.get_by_role("alert")).to_have_text("Save or cancel this first.")
    button(page, "Save").click()

    expect(page.locator(".editor")).to_have_count(0)
    assert draft.texts == ["One and two", "Second."]


@pytest.mark.parametrize("reloads", [False, True])
def test_words_whose_paragraph_is_gone_become_a_new_one(browse, alice, erin, reloads):
    draft = Draft(alice)
    page = browse(draft.path, alice)
    button(page.locator("#part-p-1"), "Edit").click()
    page.locator("#part-p-1 textarea").fill("Homeless.")
    draft.unlock(erin)
    erin.api("DELETE", f"{draft.route}paragraphs/1/")

    page.reload() if reloads else button(page, "Save").click()
    expect(page.locator("#part-p-new").get_by_role("alert")).to_contain_text("is gone")
    button(page.locator("#part-p-new"), "Save").click()

    expect(page.locator(".editor")).to_have_count(0)
    assert draft.texts == ["Second.", "Homeless."]


def test_cancel_asks_before_it_discards(browse, post, alice, bob):
    remark = alice.comment(post)
    page = browse(post["path"], bob)
    part = own_part(page, remark)
    link(part, "reply").click()
    part.get_by_label("Your comment").fill("Wait")

    link(part, "Cancel").click()  # with no handler, the question is answered with no

    expect(part.get_by_label("Your comment")).to_have_value("Wait")


def test_signing_in_again_leads_back_to_the_form_and_its_words(browse, bob):
    page = browse("/newsroom/new", bob)
    page.get_by_label("Title", exact=True).fill("Interrupted")
    bob.api("POST", "auth/logout-everywhere/")

    page.get_by_label("Title", exact=True).press("Enter")
    link(page.locator("main"), "Sign in").click()
    page.get_by_label("Username").fill("bob")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in").click()

    expect(page.get_by_label("Title", exact=True)).to_have_value("Interrupted")


def test_a_tab_whose_session_has_ended_says_so_and_stops_asking(browse, bob):
    page = browse("/healthz", bob)
    page.clock.install()
    page.goto("/")
    bob.api("POST", "auth/logout-everywhere/")

    page.clock.run_for(3000)
    expect(page.locator("#toast")).to_contain_text("You have been signed out.")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.clock.run_for(120_000)

    assert asked == []


def test_after_a_lost_answer_the_board_takes_another_message_of_the_same_length(browse, bob):
    page = browse("/board", bob)
    box = page.get_by_label("Message", exact=True)
    lose = lambda r: (r.fetch(), r.abort()) if r.request.method == "POST" else r.fallback()  # noqa: E731
    page.route("**/messages/", lose)
    box.fill("yes")
    box.press("Enter")
    expect(page.get_by_role("alert")).to_be_visible()
    page.unroute("**/messages/")

    box.fill("nay")
    box.press("Enter")

    expect(box).to_be_empty()
    assert [m["text"] for m in bob.results("boards/free/messages/")] == ["nay", "yes"]


def test_back_shows_a_vote_that_was_cast_on_the_next_page(browse, post, bob):
    page = browse("/", bob)
    link(page, "discuss").click()
    button(page, "Vote up").click()
    expect(button(page, "Vote up")).to_have_attribute("aria-pressed", "true")

    page.go_back()

    expect(page.locator(".posts .up")).to_have_attribute("aria-pressed", "true")
