import pytest
from playwright.sync_api import expect

from tests.support.pages import button, own_part


@pytest.mark.parametrize("scripts", [True, False], ids=["with scripts", "without scripts"])
def test_a_vote_is_cast_changed_and_withdrawn(browse, post, bob, carol, scripts):
    remark = bob.comment(post)
    page = browse(post["path"], carol, java_script_enabled=scripts)
    votes = own_part(page, remark)

    for name, change in [("Vote up", 1), ("Vote down", -1), ("Vote down", 0)]:
        button(votes, name).click()
        expect(votes.locator(".score")).to_have_text(str(remark["score"] + change))
        expect(votes.locator("[aria-pressed=true]")).to_have_count(abs(change))
        assert carol.api("GET", f"comments/{remark['id']}/")["my_vote"] == change


def test_a_vote_moves_nothing_under_the_cursor(browse, post, alice, bob):
    alice.submit("A newer story", text="Words")
    page = browse("/", bob)
    places = "rows => rows.map(row => [row.id, row.getBoundingClientRect().toJSON()])"
    before = page.locator(".post").evaluate_all(places)

    button(page.locator(f"#p{post['id']}"), "Vote up").click()

    expect(page.locator(f"#p{post['id']} .score")).to_have_text("2")
    assert page.locator(".post").evaluate_all(places) == before


def test_a_vote_that_does_not_arrive_says_so_and_is_not_shown(browse, post, bob):
    page = browse("/", bob)
    page.context.set_offline(True)

    button(page, "Vote up").click()

    expect(page.locator("#toast")).to_contain_text("can’t be reached")
    expect(page.locator(".score")).to_have_text("1")
