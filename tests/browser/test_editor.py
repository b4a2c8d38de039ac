import pytest
from playwright.sync_api import expect

from tests.support.pages import button, own_part
from tests.support.village import picture

PASTE = """(field, [text, bytes]) => {
  const clipboardData = new DataTransfer();
  if (text) clipboardData.setData("text/plain", text);
  if (bytes) clipboardData.items.add(new File([new Uint8Array(bytes)], "tide.png"));
  field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def box(browse, post, bob):
    return browse(post["path"], bob).get_by_label("Your comment")


def test_a_shortcut_marks_the_selection_and_again_unmarks_it(box):
    box.fill("high tide")
    box.select_text()

    box.press("Control+b")
    expect(box).to_have_value("**high tide**")
    box.press("Control+b")
    button(box.page, "Quotation").click()

    box.page.keyboard.type("!")

    expect(box).to_have_value("> high tide!")


def test_an_address_pasted_over_words_links_them(box):
    box.fill("tables")
    box.select_text()

    box.evaluate(PASTE, ["https://example.org/t", None])
    box.page.keyboard.type("!")

    expect(box).to_have_value("[tables](https://example.org/t)!")


def test_a_pasted_picture_is_uploaded_and_shown(box):
    box.evaluate(PASTE, ["", list(picture())])
    box.page.wait_for_function(
        "() => document.querySelector('textarea').value.includes('/uploads/')"
    )
    box.page.keyboard.type(" Look!")

    button(box.page, "Comment").click()

    expect(box.page.locator(".comment img[alt=tide]")).to_have_js_property("naturalWidth", 8)


def test_a_file_that_is_no_picture_is_refused_and_leaves_the_text_as_it_was(box):
    box.fill("Look: ")

    box.evaluate(PASTE, ["", list(b"not a picture")])

    expect(box.page.get_by_role("alert")).to_be_visible()
    box.page.keyboard.type("no")
    expect(box).to_have_value("Look: no")


def test_a_blocked_picture_says_so(browse, alice, mona):
    path = alice.upload(picture())["path"]
    post = alice.submit(text=f"![Sea]({path})")
    mona.api("POST", "moderation/images/block/", {"url": path, "reason": "No."})

    page = browse(post["path"])

    expect(page.locator(".missing-image")).to_have_text("Sea: Moderators have blocked this image.")


def test_names_and_tags_are_completed(box):
    page = box.page
    box.press_sequentially("Ask @al")
    expect(page.get_by_role("option")).to_have_text(["alice"])
    box.press("Enter")
    page.keyboard.type("now")
    expect(box).to_have_value("Ask @alice now")

    page.goto("/submit")
    page.get_by_label("Tags").press_sequentially("sea sc")
    page.locator("#completions li").click()

    expect(page.get_by_label("Tags")).to_have_value("sea science ")


def test_selected_words_are_quoted_in_a_reply(browse, post, alice, bob):
    remark = alice.comment(post, "High water at noon.")
    page = browse(post["path"], bob)
    part = own_part(page, remark)

    part.locator(".prose p").select_text()
    button(page, "Quote").click()

    expect(part.get_by_label("Your comment")).to_have_value("> High water at noon.\n\n")
    page.keyboard.type("Yes")
    expect(part.get_by_label("Your comment")).to_have_value("> High water at noon.\n\nYes")


def test_a_post_is_hidden_and_a_comment_saved_in_place(browse, post, alice, bob):
    remark = alice.comment(post)
    page = browse("/", bob)

    button(page, "hide").click()
    expect(button(page, "unhide")).to_be_visible()
    page.goto(post["path"])
    button(page, "save").click()
    expect(button(page, "unsave")).to_be_visible()

    assert (bob.ids("posts/"), bob.ids("me/saved-comments/")) == ([], [remark["id"]])


def test_a_link_to_a_comment_on_another_page_finds_it(browse, post, alice, settings):
    settings.THREAD_PAGE_SIZE = 2
    last = [alice.comment(post, f"Remark {n}") for n in range(5)][-1]

    page = browse(f"{post['path']}#c{last['id']}")

    expect(page.locator(".comment:target .prose")).to_have_text("Remark 4")
