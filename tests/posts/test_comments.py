import pytest

from tests.support.reading import ids_of, refusal_on, texts
from yolonews.core import clock


@pytest.fixture
def post(alice):
    return alice.submit()


def add(person, post, status, **body):
    return person.api("POST", f"posts/{post['id']}/comments/", body, status=status)


def edit(person, comment, status=200):
    return person.api("PATCH", f"comments/{comment['id']}/", {"text": "Better"}, status=status)


def delete(person, comment, status=204):
    person.api("DELETE", f"comments/{comment['id']}/", status=status)


def test_a_reply_knows_its_place_and_is_counted(alice, bob, post):
    parent = bob.comment(post)

    reply = add(alice, post, 201, text="Yes", parent_id=parent["id"])

    assert (reply["post_id"], reply["parent_id"], reply["depth"]) == (post["id"], parent["id"], 1)
    assert ids_of([post, parent, reply]) == [1, 2, 3]
    assert texts(bob.page("/"), ".discuss") == ["2 comments"]


def test_the_forms_comment_and_reply(alice, bob, post):
    bob.send(f"/posts/{post['id']}/-/comment", text="Question")

    page = alice.send("/comments/2/reply", text="Answer")

    assert texts(page, "#c2 #c3 .prose") == ["Answer"]


def test_a_preview_saves_nothing(bob, post):
    page = bob.send(f"/posts/{post['id']}/-/comment", text="*Hi*", preview="1")

    assert (texts(page, ".preview em"), texts(page, "textarea")) == (["Hi"], ["*Hi*"])
    assert bob.api("POST", "preview/", {"text": "*Hi*"})["html"].strip() == "<p><em>Hi</em></p>"
    assert bob.ids("comments/") == []


def test_a_form_sent_twice_makes_one_comment_unless_its_text_changed(bob, post):
    for text in ("One", "One", "Two"):
        bob.send(f"/posts/{post['id']}/-/comment", text=text, idempotency_key="k")

    assert [comment["text"] for comment in bob.results("comments/")] == ["Two", "One"]


@pytest.mark.parametrize(
    ("text", "told"), [(" \n", "empty"), ("a" * 20_001, "20,000")], ids=["blank", "long"]
)
def test_a_refused_comment_is_told_why_and_kept(bob, post, text, told):
    page = bob.send(f"/posts/{post['id']}/-/comment", text=text, status=400)

    assert told in refusal_on(page)
    assert page.css_first("textarea").text() == text


def test_a_parent_must_be_a_comment_on_the_same_post(alice, post):
    elsewhere = alice.comment(alice.submit())

    for parent_id in (elsewhere["id"], post["id"], 99):
        assert "parent_id" in add(alice, post, 400, text="Hi", parent_id=parent_id)["fields"]


def test_posts_and_comments_are_not_taken_for_each_other(alice, bob, post):
    comment = alice.comment(post)

    bob.api("PUT", f"posts/{comment['id']}/vote/", {"value": 1}, status=404)
    bob.api("PUT", f"comments/{post['id']}/vote/", {"value": 1}, status=404)
    add(bob, comment, 404, text="Hi")


def test_an_author_edits_for_two_hours(bob, visitor, post):
    comment = bob.comment(post)
    visitor.page(post["path"])

    assert edit(bob, comment)["edited"]
    assert texts(visitor.page(post["path"]), ".prose") == ["Better"]
    with clock.at(clock.now() + 7201):
        assert edit(bob, comment, 403)["code"] == "edit_window_closed"
        assert "edit" not in texts(bob.page(post["path"]), ".actions a")
        delete(bob, comment)


def test_only_the_author_edits_or_deletes(alice, bob, post):
    comment = bob.comment(post)

    assert {"edit", "delete"} <= set(texts(bob.page(post["path"]), ".actions a"))
    assert not {"edit", "delete"} & set(texts(alice.page(post["path"]), ".actions a"))
    edit(alice, comment, 403), delete(alice, comment, 403)


def test_a_deleted_comment_keeps_its_replies_in_place_and_nothing_else(alice, bob, post):
    comment = bob.comment(post, "Regretted")
    reply = alice.comment(post, "Kept", parent=comment)
    alice.page(post["path"]), alice.page("/comments")

    delete(bob, comment), delete(bob, comment)

    page = alice.page(post["path"])
    assert (texts(page, "#c2 .quiet"), texts(page, "#c2 #c3 .prose")) == (
        ["[deleted comment]"],
        ["Kept"],
    )
    for path in (post["path"], "/comments", "/comments/2/reply", "/api/posts/1/comments/"):
        html = alice.browser.get(path).text
        assert ("Regretted" in html, "/bob" in html, '"bob"' in html) == (False,) * 3, path
    assert (alice.ids("comments/"), alice.ids("users/bob/comments/")) == ([reply["id"]], [])
    assert alice.results("posts/")[0]["comment_count"] == 1


def test_a_deleted_comment_without_replies_is_gone_and_takes_nothing_more(alice, bob, post):
    comment = bob.comment(post)

    page = bob.send(f"{comment['path']}/delete")

    assert not page.css(".comment")
    edit(bob, comment, 403), alice.vote(comment, status=403)
    add(alice, post, 403, text="Hi", parent_id=comment["id"])


def test_a_deleted_comments_permalink_says_what_became_of_it(bob, post):
    comment = bob.comment(post)

    delete(bob, comment)

    assert texts(bob.page(comment["path"]), ".comment .quiet") == ["[deleted comment]"]


def test_the_newest_comments_name_their_posts(alice, visitor, post):
    alice.comment(post, "First"), alice.comment(alice.submit("Another"), "Second")

    page = visitor.page("/comments")

    assert texts(page, ".prose") == ["Second", "First"]
    assert texts(page, ".byline a[href$='/thread']") == ["Another", "A story"]
