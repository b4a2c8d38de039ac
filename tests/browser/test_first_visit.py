import pytest
from playwright.sync_api import expect

from tests.support.pages import button, link, loads_of, own_part
from tests.support.people import PASSWORD


@pytest.mark.parametrize("scripts", [True, False], ids=["with scripts", "without scripts"])
def test_a_newcomer_signs_up_submits_votes_and_replies(browse, post, bob, visitor, scripts):
    remark = bob.comment(post, "Is it the moon?")
    page = browse("/", java_script_enabled=scripts)

    link(page, "Join").click()
    page.get_by_label("Username").fill("Dora")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Create account").click()
    expect(page.get_by_text("Welcome, Dora.")).to_be_visible()

    link(page, "Submit").click()
    page.get_by_label("Link", exact=True).fill("https://example.org/maps")
    page.get_by_label("Title", exact=True).fill("Maps & <legends>")
    page.get_by_label("Tags", exact=True).fill("c++, maps")
    button(page, "Submit").click()
    expect(page.locator("h1")).to_have_text("Maps & <legends>")
    expect(page.locator(".opened .tag")).to_have_text(["c++", "maps"])

    link(page, "Latest").click()
    page.wait_for_url("/latest")
    row, loads = page.locator(f"#p{post['id']}"), loads_of(page)
    button(row, "Vote up").click()
    expect(row.locator(".score")).to_have_text("2")
    expect(button(row, "Vote up")).to_have_attribute("aria-pressed", "true")
    assert bool(loads) != scripts

    link(row, "1 comment").click()
    page.wait_for_url(post["path"])
    loads.clear()
    link(own_part(page, remark), "reply").click()
    form = page.locator(f"form[action='/comments/{remark['id']}/reply']")
    form.get_by_label("Your comment").fill("*Mostly* the moon.")
    button(form, "Preview").click()
    expect(form.locator(".preview em")).to_have_text("Mostly")
    button(form, "Reply").click()
    expect(page.locator(f"#c{remark['id']} .comment .prose")).to_have_text("Mostly the moon.")
    assert bool(loads) != scripts

    _, reply = visitor.results(f"posts/{post['id']}/comments/")
    assert (reply["author"], reply["parent_id"]) == ("Dora", remark["id"])
    assert visitor.api("GET", f"posts/{post['id']}/")["score"] == 2


def test_a_visitor_who_votes_signs_in_and_lands_on_the_post(browse, post, bob):
    page = browse("/")

    link(page, "Sign in to vote").click()
    page.get_by_label("Username").fill("bob")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in").click()

    expect(page).to_have_url(post["path"])
    expect(button(page, "Vote up")).to_be_visible()


def test_the_menu_signs_out_without_scripts(browse, bob):
    page = browse("/", bob, java_script_enabled=False)

    page.locator(".menu summary", has_text="bob").click()
    button(page, "Sign out").click()

    expect(link(page, "Sign in")).to_be_visible()
    bob.api("GET", "me/", status=401)
