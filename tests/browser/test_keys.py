from playwright.sync_api import expect

from tests.support.pages import fold


def selected_after(page, keys):
    """The id of what has the focus after each key."""
    seen = []
    for key in keys:
        page.keyboard.press(key)
        seen.append(int(page.locator(".selected:focus").get_attribute("id")[1:]))
    return seen


def test_j_and_k_move_through_a_list_and_stop_at_its_ends(browse, alice):
    old, middle, new = (alice.submit(f"Story {n}", text="Words")["id"] for n in range(3))

    page = browse("/latest")

    assert selected_after(page, "jjjjkkk") == [new, middle, old, old, middle, new, new]


def test_c_opens_the_discussion_of_the_selected_post(browse, post):
    page = browse("/")

    page.keyboard.type("jc")

    expect(page).to_have_url(post["path"])


def test_the_selected_post_is_scrolled_into_view(browse, alice):
    for n in range(20):
        alice.submit(f"Story {n}", text="Words")
    page = browse("/latest", phone=True)

    page.keyboard.type("j" * 20)
    expect(page.get_by_text("Story 0")).to_be_in_viewport(ratio=1)
    page.keyboard.type("k" * 15)
    expect(page.get_by_text("Story 15")).to_be_in_viewport(ratio=1)


def test_j_passes_over_folded_replies(browse, post, alice, bob):
    first, second = alice.comment(post), alice.comment(post)
    bob.vote(first)
    bob.comment(post, parent=first)
    page = browse(post["path"])

    fold(page, first).click()

    assert selected_after(page, "jj") == [first["id"], second["id"]]


def test_j_carries_on_from_a_branch_that_was_folded_over_the_selection(browse, post, alice, bob):
    _, second, _ = (alice.comment(post) for _ in range(3))
    bob.comment(post, parent=second)
    last = bob.ids(f"posts/{post['id']}/comments/")[-1]
    page = browse(post["path"])
    page.keyboard.type("jjj")

    fold(page, second).click()

    assert selected_after(page, "j") == [last]


def test_keys_are_only_letters_while_typing(browse, post, bob):
    bob.comment(post)
    page = browse(post["path"], bob)

    page.get_by_label("Your comment").press_sequentially("jockn")

    expect(page.get_by_label("Your comment")).to_have_value("jockn")
    expect(page.locator(".selected")).to_have_count(0)
