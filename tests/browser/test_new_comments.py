from playwright.sync_api import expect

from tests.support.pages import fold, link, own_part


def test_new_comments_are_counted_in_lists_and_marked_for_one_visit(browse, post, alice, bob):
    alice.comment(post, "Old")
    page = browse(post["path"], bob)
    expect(page.locator(".comment.new")).to_have_count(0)
    alice.comment(post, "Fresh")
    bob.comment(post, "Mine")

    page.goto("/")
    page.locator(".post .fresh").click()
    expect(page.locator(".comment.new .prose")).to_have_text(["Fresh"])
    expect(page.locator(".comment.new > .byline")).to_contain_text("new")

    page.reload()
    expect(page.locator(".comment.new")).to_have_count(0)
    expect(page.locator("#next-new")).to_be_hidden()
    link(page, "Top").click()
    page.wait_for_url("/")
    expect(page.locator(".post .fresh")).to_have_count(0)


def test_n_goes_round_the_new_comments_and_unfolds_their_branch(browse, post, alice, bob):
    old = [alice.comment(post, "Line\n\n" * 30) for _ in range(2)]
    bob.vote(old[0])
    bob.page(post["path"])
    first, second = (alice.comment(post, parent=parent) for parent in old)
    page = browse(post["path"], bob)
    fold(page, old[1]).click()

    for comment in (first, second, first):
        page.keyboard.press("n")
        expect(page.locator(f"#c{comment['id']}")).to_be_focused()
        expect(own_part(page, comment)).to_be_in_viewport()

    page.get_by_role("button", name="Next new").click()
    expect(own_part(page, second)).to_be_in_viewport()
