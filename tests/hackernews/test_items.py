from tests.support.articles import Draft
from tests.support.hacker_news import every_item, v0
from tests.support.polls import accept, answer, propose
from yolonews.core import clock


def test_a_story_and_its_comments(alice, bob, settings):
    with clock.at(now := int(clock.now())):
        post = alice.submit("Q&A", url="https://example.org/", text="*Hi* @bob")
        bob.vote(post)
        alice.comment(post, "1 < 2", bob.comment(post))

    story, comment, reply = every_item()

    text = story.pop("text")
    assert text.startswith(f'<p><em>Hi</em> <a href="{settings.SITE_URL}/users/bob"')
    assert story == {
        "id": 1,
        "type": "story",
        "by": "alice",
        "time": now,
        "title": "Q&A",
        "url": "https://example.org/",
        "score": 2,
        "kids": [2],
        "descendants": 2,
    }
    assert (comment["parent"], comment["kids"]) == (1, [3])
    assert reply == {
        "id": 3,
        "type": "comment",
        "by": "alice",
        "time": now,
        "parent": 2,
        "score": 0,
        "text": "<p>1 &lt; 2</p>",
    }


def test_kids_are_in_the_order_of_the_page(alice, bob, carol, visitor):
    post = alice.submit()
    comments = [bob.comment(post, f"Remark {n}") for n in range(3)]
    carol.vote(comments[1])

    kids = v0("item/1")["kids"]

    assert kids[0] == comments[1]["id"]
    assert kids == visitor.ids("posts/1/comments/")


def test_a_poll_and_its_options_are_null_until_it_is_accepted(alice, bob, mona):
    poll = propose(alice, answers=("<Tabs>", "Spaces"))
    assert every_item() == [None, None, None]

    answer(bob, accept(mona, poll))

    item, first, second = every_item()
    assert (item["type"], item["parts"]) == ("poll", [2, 3])
    assert (first["type"], first["poll"], first["text"]) == ("pollopt", 1, "&lt;Tabs&gt;")
    assert (first["score"], second["score"]) == (1, 0)


def test_a_published_article_is_a_story(alice, ada):
    Draft(alice).publish(ada)

    assert v0("item/1")["type"] == "story"
    assert v0("item/1")["text"] == "<p>First.</p>\n<p>Second.</p>"


def test_what_is_deleted_or_removed_keeps_only_its_place(alice, bob, mona):
    poll = accept(mona, propose(alice))
    comment = bob.comment(poll)
    alice.comment(poll, parent=comment)

    bob.api("DELETE", f"comments/{comment['id']}/")
    mona.api("POST", "moderation/posts/1/remove/", {"reason": "Spam", "keep_comments": True})

    for item in every_item()[:4]:
        assert item["deleted"] is True
        assert item.keys() <= {"id", "type", "time", "deleted", "kids", "parent", "poll"}
    assert v0("item/4")["kids"] == [5]


def test_what_is_unknown_is_null():
    for name in ("item/1", "item/0", "item/-1", "item/x", f"item/{'9' * 30}", "user/no", "user/é"):
        assert v0(name) is None, name
    assert v0("maxitem") == 0


def test_a_user_has_what_they_wrote_newest_first(carol):
    carol.api("PATCH", "me/", {"about": "*Hello*"})
    carol.comment(carol.submit())
    carol.api("DELETE", f"posts/{carol.submit()['id']}/")
    carol.submit()

    assert v0("user/Carol") == {
        "id": "carol",
        "created": int(carol.user.created_time),
        "karma": carol.user.karma,
        "about": "<p><em>Hello</em></p>",
        "submitted": [4, 2, 1],
    }


def test_it_is_read_only_and_open_to_any_origin(visitor):
    assert visitor.browser.post("/v0/maxitem.json").status_code == 405
    assert (
        visitor.browser.get("/v0/maxitem.json?print=pretty")["Access-Control-Allow-Origin"] == "*"
    )
