import pytest

from tests.support.reading import texts
from yolonews.core import clock, store
from yolonews.core.background import events

LISTS = ["posts/", "posts/?sort=latest", "users/alice/posts/", "feed/", "feed/1/", "me/upvoted/"]
LISTS += ["tags/hush/posts/", "domains/hush.example/posts/"]


@pytest.fixture
def post(alice):
    return alice.submit("Hush title", url="https://hush.example/", text="Hush text", tags=["hush"])


def edit(person, post, status=200, **changes):
    return person.api("PATCH", f"posts/{post['id']}/", changes, status=status)


def delete(person, post, status=204):
    return person.api("DELETE", f"posts/{post['id']}/", status=status)


def test_an_edit_changes_only_what_it_names_and_shows_at_once(alice, visitor, post):
    visitor.page("/")

    edited = edit(alice, post, title="Better")

    assert edited == post | {"title": "Better", "path": "/posts/1/better", "edited": True}
    assert texts(visitor.page("/"), ".title") == ["Better"]


def test_an_edit_moves_the_post_between_lists_and_frees_its_old_link(alice, bob, post):
    edit(alice, post, url="https://example.org/", tags=["loud"])

    assert bob.ids("tags/hush/posts/") == bob.ids("domains/hush.example/posts/") == []
    assert bob.ids("tags/loud/posts/") == bob.ids("domains/example.org/posts/") == [post["id"]]
    bob.submit(url=post["url"])
    assert edit(alice, post, 409, url=post["url"])["code"] == "duplicate_url"


def test_the_form_edits_and_a_post_without_its_link_becomes_a_text(alice, post):
    path = f"/posts/{post['id']}/-/edit"
    assert texts(alice.page(path), "textarea") == ["Hush text"]

    alice.send(path, title="Better", url="", text="More", tags="")

    assert [(p["kind"], p["url"], p["tags"]) for p in alice.results("posts/")] == [
        ("diary", None, [])
    ]


def test_editing_ends_after_two_hours_and_deleting_never(alice):
    start = int(clock.now())
    with clock.at(start):
        post = alice.submit()

    with clock.at(start + 7199):
        edit(alice, post, title="In time")
    with clock.at(start + 7200):
        assert edit(alice, post, 403, title="Late")["code"] == "edit_window_closed"
        assert "edit" not in texts(alice.page(post["path"]), ".byline a")
        delete(alice, post)


@pytest.mark.parametrize("name", ["bob", "ada"])
def test_only_the_author_edits_or_deletes(request, post, name):
    other = request.getfixturevalue(name)

    edit(other, post, 403, title="Mine"), delete(other, post, 403)
    other.send(f"/posts/{post['id']}/-/delete", status=403)


def test_a_deleted_post_keeps_its_page_and_comments_and_is_only_marked(redis, alice, bob, post):
    bob.comment(post, "Still here")

    page = alice.send(f"/posts/{post['id']}/-/delete")

    assert (texts(page, "h1"), texts(page, ".prose")) == (["[deleted post]"], ["Still here"])
    assert redis.hmget(f"post:{post['id']}", "deleted", "title") == ["1", "Hush title"]


def test_a_deleted_post_leaves_every_list_page_and_answer_at_once(alice, bob, post):
    bob.api("PUT", "users/alice/follow/"), bob.vote(post), events.drain()
    paths = ["/", "/latest", "/timeline", "/saved", "/comments", "/tags", "/users/bob/comments"]
    paths += ["/posts/1", bob.comment(post)["path"], "/api/posts/1/", "/api/tags/"]
    for path in paths:
        assert "hush" in bob.page(path).html.lower(), path

    delete(alice, post)

    assert [bob.ids(route) for route in LISTS] == [[]] * len(LISTS)
    for path in paths:
        html = bob.page(path).html.lower()
        assert ("hush" in html, "alice" in html) == (False, False), path


def test_a_deleted_posts_answer_has_no_words_or_author(alice, post):
    delete(alice, post), delete(alice, post)

    gone = alice.api("GET", f"posts/{post['id']}/")

    shown = [gone[field] for field in ("deleted", "title", "url", "text", "html", "author")]
    assert shown == [True, "[deleted post]", None, "", "", None]


@pytest.mark.parametrize("locked", ["0", "1"])
def test_comments_stop_pointing_out_the_author_of_a_deleted_post(
    redis, alice, visitor, post, locked
):
    alice.comment(post)
    redis.hset(f"post:{post['id']}", "locked", locked)
    assert texts(visitor.page(post["path"]), ".comment .kind") == ["author"]

    delete(alice, post)

    assert texts(visitor.page(post["path"]), ".comment .kind") == []


def test_a_long_deleted_text_leaves_the_shared_cache(alice):
    post = alice.submit(text="Soon to be regretted. " * 200)
    assert store.cache_client().keys("*html:*")

    delete(alice, post)

    assert store.cache_client().keys("*html:*") == []


def test_a_deleted_post_takes_nothing_more_and_frees_its_link(alice, bob, post):
    delete(alice, post)

    edit(alice, post, 403, title="Back"), bob.vote(post, status=403)
    bob.api("POST", f"posts/{post['id']}/comments/", {"text": "Hi"}, status=403)
    bob.submit(url=post["url"])
