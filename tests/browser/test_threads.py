import pytest
from playwright.sync_api import expect

from tests.support.pages import fold, own_part, scrolls_sideways


@pytest.mark.parametrize("scripts", [True, False], ids=["with scripts", "without scripts"])
def test_folding_hides_a_comment_and_its_replies_and_no_other(browse, post, alice, bob, scripts):
    remark, other = bob.comment(post), bob.comment(post)
    reply = alice.comment(post, parent=remark)
    page = browse(post["path"], java_script_enabled=scripts)
    place = fold(page, remark).bounding_box()

    fold(page, remark).click()
    expect(own_part(page, remark)).to_be_hidden()
    expect(own_part(page, reply)).to_be_hidden()
    expect(own_part(page, other)).to_be_visible()
    expect(page.locator(f"#c{remark['id']} > .byline .author")).to_be_visible()
    assert fold(page, remark).bounding_box() == place

    fold(page, remark).click()
    expect(own_part(page, reply)).to_be_visible()


def test_a_chain_of_200_replies_is_readable_on_a_phone(browse, post, alice, bob):
    last = None
    for n in range(200):
        last = alice.comment(post, f"Reply {n} goes on for long enough to need two lines.", last)

    page = browse(post["path"], bob, phone=True)

    boxes = page.locator(".comment .prose").evaluate_all(
        "texts => texts.map(text => text.getBoundingClientRect().toJSON())"
    )
    assert len(boxes) == 200
    assert min(box["width"] for box in boxes) >= 230
    assert max(box["right"] for box in boxes) <= 360
    assert not scrolls_sideways(page)
    # Browsers stop nesting elements at some depth, which would take the last ones out of their folds.
    assert own_part(page, last).locator("xpath=ancestor::article").count() == 200


def test_long_words_code_and_tables_stay_inside_a_phones_screen(browse, alice, bob):
    word = "w" * 150
    text = f"{word}\n\n```\n{word}\n```\n\n|{'cell|' * 30}\n|{'-|' * 30}\n\n`{word}`"
    url = f"https://{'d' * 60}.example.org/"
    post = alice.submit(word, url=url, text=text, tags=["t" * 32])
    bob.comment(post, text)
    page = browse("/", bob, phone=True)

    for path in ["/", post["path"], "/comments", f"/domains/{'d' * 60}.example.org"]:
        page.goto(path)
        assert not scrolls_sideways(page), path


def test_a_lobsters_anchor_lands_on_its_comment(browse, post, alice, redis, settings):
    settings.THREAD_PAGE_SIZE = 2
    comments = [alice.comment(post, f"Number {n}") for n in range(3)]
    for comment in comments:
        redis.hset(f"comment:{comment['id']}", "shortId", f"old00{comment['id']}")
        redis.hset("short_ids:comment", f"old00{comment['id']}", comment["id"])

    for comment in comments[1:]:  # the last is on the second page
        page = browse(f"/s/{post['id']}/a_slug#c_old00{comment['id']}")
        expect(page.locator(".comment:target .prose")).to_have_text(comment["text"])
