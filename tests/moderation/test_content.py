from itertools import permutations

import pytest

from tests.support.articles import Draft
from tests.support.boards import said, say
from tests.support.moderating import logged, remove, restore
from tests.support.polls import accept, propose
from tests.support.reading import refusal_on, texts
from yolonews.core.background import events

LISTS = [
    "posts/",
    "posts/?sort=latest",
    "users/alice/posts/",
    "tags/sea/posts/",
    "domains/example.org/posts/",
    "feed/",
]


def test_a_removed_post_leaves_every_list_and_page_until_it_is_restored(mona, bob, post):
    bob.api("PUT", "users/alice/follow/")

    def traces():
        events.drain()
        pages = ["/", "/latest", "/timeline", "/users/alice", "/posts/1"]
        found = [bob.ids(route) == [1] for route in LISTS]
        found += ["Tides" in bob.page(path).html for path in pages]
        return {*found, "Twice a day" in str(bob.api("GET", "posts/1/"))}

    assert traces() == {True}
    remove(mona, "post", post)
    assert traces() == {False}
    assert mona.api("GET", "moderation/posts/1/")["text"] == "Twice a day."
    restore(mona, "post", post)
    assert traces() == {True}


def test_a_removed_post_takes_no_votes_comments_or_edits(mona, alice, bob, post):
    remove(mona, "post", post)

    bob.vote(post, status=403)
    bob.api("POST", "posts/1/comments/", {"text": "Hm"}, status=403)
    alice.api("PATCH", "posts/1/", {"title": "Back"}, status=403)
    assert bob.api("GET", "posts/1/")["title"] == "[removed post]"


def test_a_removed_comment_keeps_its_replies_and_shows_no_words(mona, alice, bob, visitor, post):
    comment = bob.comment(post, "Rude words")
    alice.comment(post, "Calm down", comment)

    def seen():
        pages = ["/posts/1", "/comments", "/comments/2", "/users/bob/comments"]
        shown = [visitor.page(path).html for path in pages] + [str(bob.api("GET", "comments/2/"))]
        return {"Rude words" in text for text in shown}, bob.api("GET", "posts/1/")["comment_count"]

    assert seen() == ({True}, 2)
    remove(mona, "comment", comment)
    assert seen() == ({False}, 1)
    assert "Calm down" in visitor.page("/posts/1").text()
    restore(mona, "comment", comment)
    assert seen() == ({True}, 2)


def test_a_message_is_removed_and_can_be_found_again_from_the_log(mona, alice, visitor):
    message = say(alice, "Rude words")
    say(alice, "Sorry")

    remove(mona, "message", message)

    assert said(visitor) == ["Sorry"]
    assert b"Rude" not in visitor.browser.get("/board/index.tsv").content
    assert not visitor.page("/modlog").css(".log a[href^='/moderation']")
    path = mona.page("/modlog").css_first(".log a[href^='/moderation']").attributes["href"]
    mona.send(path, action="restore")
    assert said(visitor) == ["Rude words", "Sorry"]


@pytest.mark.parametrize("kind", ["post", "comment"])
def test_removal_and_deletion_in_any_order_lower_counts_once(mona, alice, post, kind):
    alice.comment(post)
    for steps in permutations(["remove", "delete", "restore"]):
        item = alice.comment(post) if kind == "comment" else alice.submit(tags=["sea"])
        for step in steps:
            if step == "delete":
                alice.api("DELETE", f"{kind}s/{item['id']}/")
            else:
                remove(mona, kind, item, step)

        assert alice.api("GET", f"{kind}s/{item['id']}/")["deleted"], steps
        assert alice.api("GET", "posts/1/")["comment_count"] == 1, steps
        assert alice.ids("tags/sea/posts/") == [1], steps


def test_an_article_or_poll_is_removed_wherever_it_shows(ada, alice, visitor):
    article, poll = Draft(alice, "Moons"), propose(alice, "Tabs?")
    article.publish(ada), accept(ada, poll)
    assert "Tabs?" in visitor.page("/").text()

    remove(ada, "post", {"id": article.id}), remove(ada, "post", poll)

    paths = ["/", "/polls", f"/posts/{article.id}", f"/posts/{poll['id']}", article.path]
    paths += [f"/api/{route}" for route in (article.route, "news/", f"polls/{poll['id']}/")]
    shown = "".join(visitor.browser.get(path, follow=True).text for path in paths)
    assert [words for words in ("Moons", "Second.", "Tabs") if words in shown] == []


def test_a_title_link_and_tags_are_corrected(mona, bob, post):
    mona.api("PATCH", "moderation/posts/1/", {"title": "Tides, explained", "reason": "Clearer."})
    mona.api("PATCH", "moderation/posts/1/", {"url": "https://example.net/t", "tags": ["moon"]})
    mona.api("PATCH", "moderation/posts/1/", {"tags": ["moon"]})

    edited = bob.api("GET", "posts/1/")
    assert (edited["title"], edited["text"]) == ("Tides, explained", "Twice a day.")
    assert [bob.ids(f"tags/{tag}/posts/") for tag in ("sea", "moon")] == [[], [1]]
    assert bob.ids("domains/example.net/posts/") == [1]
    assert bob.submit(url=post["url"])
    assert logged(bob) == [
        "mona edited the title of post 1: Clearer.",
        "mona edited the link and tags of post 1",
    ]


def test_a_refused_correction_keeps_what_was_typed(mona, bob, post):
    other = bob.submit(url="https://example.org/moons")
    fields = {"action": "edit", "title": "Moons", "url": other["url"], "tags": ""}

    page = mona.send("/moderation/posts/1", **fields, status=409)

    assert refusal_on(page).startswith("This link was posted recently.")
    assert page.css_first("#field-title").attributes["value"] == "Moons"
    assert logged(bob) == []


def test_an_action_that_does_not_fit_changes_nothing(mona, bob, post):
    remove(mona, "message", say(bob))

    for action in ("lock", ""):
        mona.send("/moderation/messages/1", action=action, status=400)
    remove(mona, "comment", post, status=404)

    assert (said(bob), len(logged(bob))) == ([], 1)


def test_a_locked_thread_takes_no_comments_until_it_is_unlocked(mona, bob, post):
    comment = bob.comment(post)

    mona.send("/moderation/posts/1", action="lock", reason="Heated.")

    assert bob.api("POST", "posts/1/comments/", {"text": "Hm"}, status=403)["code"] == "locked"
    bob.api("PATCH", f"comments/{comment['id']}/", {"text": "Hm"}, status=403)
    page = bob.page("/posts/1")
    assert texts(page, ".notice") == ["This thread is locked."]
    assert "reply" not in texts(page, ".thread a")

    mona.api("DELETE", "moderation/posts/1/lock/")
    bob.comment(post)
    assert logged(bob) == ["mona locked post 1: Heated.", "mona unlocked post 1"]


def test_its_author_alone_is_offered_to_delete_a_removed_comment(mona, alice, bob):
    comment = bob.comment(post := alice.submit())
    remove(mona, "comment", comment)
    link = f'a[href="{comment["path"]}/delete"]'

    assert bob.page(comment["path"]).css(link)
    assert not alice.page(comment["path"]).css(link)
    assert not bob.page(post["path"]).css(".comment")


def submit_again(person, post, status=None):
    return person.api(
        "POST", "posts/", {"title": "Again", "url": f"{post['url']}?utm_source=a"}, status=status
    )


def test_a_removed_link_is_refused_for_thirty_days_whatever_its_author_does(
    mona, alice, bob, post, redis
):
    remove(mona, "post", post)
    alice.api("DELETE", f"posts/{post['id']}/")

    assert submit_again(bob, post, 403)["code"] == "removed_link"
    bob.api("PATCH", f"posts/{bob.submit()['id']}/", {"url": post["url"]}, status=403)
    assert round(redis.ttl(f"url.removed:{post['url']}") / 86400) == 30


def test_a_link_that_its_author_deleted_or_staff_restored_is_not_held(mona, alice, bob, post):
    remove(mona, "post", post), restore(mona, "post", post)
    alice.api("DELETE", f"posts/{post['id']}/")

    submit_again(bob, post)


def test_an_author_cannot_undo_a_correction_but_edits_the_rest(mona, alice, post):
    route = f"posts/{post['id']}/"
    mona.api("PATCH", f"moderation/{route}", {"title": "Calmer", "tags": ["sea"]})

    refusal = alice.api("PATCH", route, {"title": post["title"]}, status=403)

    assert (refusal["code"], list(refusal["fields"])) == ("corrected", ["title"])
    alice.api("PATCH", route, {"title": "Calmer", "tags": ["moon"], "text": "More."})


def test_an_author_cannot_undo_a_correction_of_their_poll(mona, alice):
    route = f"polls/{propose(alice)['id']}/"
    mona.api("PATCH", route, {"answers": ["Tabs", "Both"]})

    alice.api("PATCH", route, {"answers": ["Tabs", "Spaces"]}, status=403)
    alice.api("PATCH", route, {"title": "Which?", "answers": ["Tabs", "Both"]})


def test_a_diarys_draft_goes_and_comes_with_it(mona, alice, bob):
    diary = alice.submit(text="Rude words.")
    draft = alice.api("POST", f"posts/{diary['id']}/convert/")
    route = f"news/{draft['id']}/"

    remove(mona, "post", diary)
    bob.api("GET", route, status=404)
    assert bob.results("news/") == []

    restore(mona, "post", diary)
    assert bob.api("GET", route)["text"] == "Rude words."


def test_a_vote_on_what_was_removed_can_be_withdrawn_but_not_cast(mona, bob, carol, post):
    bob.vote(post)
    remove(mona, "post", post)

    carol.vote(post, status=403)
    assert bob.page(f"/posts/{post['id']}").css(".votes button[value='0']")
    bob.vote(post, 0)

    restore(mona, "post", post)
    assert bob.ids("me/upvoted/") == []
