import pytest
from playwright.sync_api import expect

from tests.support.pages import button, fold, link, own_part


def test_follow_fills_the_timeline_and_unfollow_empties_it(browse, post, bob):
    page = browse("/users/alice", bob)

    button(page, "Follow").click()
    expect(link(page, "1 follower")).to_be_visible()
    link(page, "Timeline").click()
    expect(page).to_have_url("/timeline")
    expect(page.locator(".post .title")).to_have_text([post["title"]])

    link(page, "alice").click()
    button(page, "Unfollow").click()
    expect(link(page, "0 followers")).to_be_visible()
    link(page, "Timeline").click()
    expect(page.get_by_text("Your timeline is quiet")).to_be_visible()


@pytest.mark.parametrize("path", ["/users/alice", "/tags/c%2B%2B", "/domains/example.org"])
def test_mute_hides_posts_until_unmute(browse, alice, bob, path):
    post = alice.submit(url="https://example.org/", tags=["c++"])
    page = browse(path, bob)

    button(page, "Mute").click()
    expect(button(page, "Unmute")).to_be_visible()
    assert bob.ids("posts/") == []

    button(page, "Unmute").click()
    expect(button(page, "Mute")).to_be_visible()
    assert bob.ids("posts/") == [post["id"]]


def test_a_word_is_muted_and_unmuted_in_the_settings(browse, post, bob):
    page = browse("/settings/mutes", bob)

    page.get_by_label("Kind").select_option("word")
    page.get_by_label("Name, domain, tag or word").fill("TIDES")
    button(page, "Mute").click()
    expect(page.locator(".rows li")).to_contain_text(["word tides"])
    assert bob.ids("posts/") == []

    button(page, "Unmute").click()
    expect(page.get_by_text("Nothing is muted.")).to_be_visible()
    assert bob.ids("posts/") == [post["id"]]


def test_a_muted_users_comment_is_folded_and_can_be_opened(browse, post, bob, carol):
    remark = carol.comment(post)
    bob.send("/settings/mutes", kind="user", value="carol")
    page = browse(post["path"], bob)
    expect(own_part(page, remark)).to_be_hidden()

    fold(page, remark).click()

    expect(own_part(page, remark)).to_be_visible()
