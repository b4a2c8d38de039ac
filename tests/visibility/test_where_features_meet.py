"""What follows from the one rule and the one transition, beyond who is shown an item's words."""

import pytest

from tests.support import polls
from tests.support.articles import Draft
from tests.support.moderating import logged, remove, report, restore
from yolonews.core.background import events

LINK = "https://two.example/zeppelin"


def notified(person):
    events.drain()
    return [(note["kind"], note["read"]) for note in person.results("me/notifications/")]


def approve(moderator, kind, item, **options):
    return moderator.api("POST", f"moderation/{kind}s/{item['id']}/approve/", **options)


@pytest.fixture
def watching(ada):
    ada.api("PATCH", "site/filters/", {"hold_words": ["casino"]})


@pytest.fixture
def main(alice):
    return alice.submit("Council backs a dredger", url="https://one.example/dredger")


@pytest.fixture
def duplicate(bob):
    return bob.submit("A zeppelin for the harbour", url=LINK, tags=["air"])


@pytest.fixture
def merge(mona, main, duplicate):
    route = f"moderation/posts/{duplicate['id']}/merge/"
    return lambda: mona.api("PUT", route, {"into": main["id"]})


def test_a_post_that_returns_is_in_timelines_built_meanwhile(alice, bob, carol, mona, settings):
    settings.REPORTS_TO_HIDE = 1
    older, post = alice.submit(), alice.submit()
    report(carol, "post", post)
    events.drain()
    bob.api("PUT", "users/alice/follow/")
    assert bob.ids("feed/") == [older["id"]]

    mona.api("POST", f"moderation/reports/post/{post['id']}/", {"outcome": "dismiss"})
    events.drain()

    assert bob.ids("feed/") == [post["id"], older["id"]]


def test_a_comment_under_a_hidden_post_takes_nothing_and_is_not_named(
    alice, bob, carol, mona, visitor
):
    comment = bob.comment(post := alice.submit())
    remove(mona, "post", post)

    carol.vote(comment, status=404)
    carol.api("PUT", f"comments/{comment['id']}/saved/", status=404)
    report(carol, "comment", comment, status=404)
    assert visitor.browser.get("/v0/user/bob.json").json()["submitted"] == []
    assert "kids" not in visitor.browser.get(f"/v0/item/{post['id']}.json").json()
    bob.api("DELETE", f"comments/{comment['id']}/")


def test_comments_that_a_moderator_kept_are_found(alice, bob, mona, visitor):
    comment = bob.comment(post := alice.submit(), "Pilchards")

    mona.api("POST", f"moderation/posts/{post['id']}/remove/", {"keep_comments": True})

    assert visitor.ids("search/comments/?q=pilchards") == [comment["id"]]


def test_an_unread_notification_comes_back_with_its_thread(alice, bob, carol, mona):
    carol.comment(post := alice.submit(), parent=bob.comment(post))

    remove(mona, "post", post)
    assert (notified(bob), bob.api("GET", "me/unread/")["notifications"]) == ([], 0)

    restore(mona, "post", post)
    assert notified(bob) == [("reply", False)]


def test_a_duplicate_is_still_found_and_keeps_its_own_lists(main, duplicate, merge, carol):
    carol.vote(duplicate)

    merge()

    assert carol.ids("search/?q=zeppelin") == carol.ids("posts/?sort=latest") == [main["id"]]
    for route in ("me/saved/", "users/bob/posts/", "domains/two.example/posts/"):
        assert [post["merged_into"] for post in carol.results(route)] == [main["id"]]


def test_subscribing_and_silencing_follow_a_merge(main, duplicate, merge, alice, bob, carol, erin):
    route = f"posts/{duplicate['id']}/subscription/"
    carol.api("PUT", route, {"state": "subscribed"})
    erin.api("PUT", route, {"state": "silenced"})
    merge()

    alice.comment(main, "What does @erin say?")

    assert (notified(carol), notified(erin)) == ([("comment", False)], [])
    assert carol.api("GET", f"posts/{main['id']}/subscription/") == {"state": "subscribed"}
    carol.api("PUT", f"posts/{main['id']}/subscription/", {"state": "normal"})
    assert carol.api("GET", route) == {"state": "normal"}


def test_a_webhook_hears_of_replies_under_a_duplicate(main, duplicate, merge, ada, carol, origin):
    question = carol.comment(duplicate)
    events.drain()
    hook = {"url": origin.serve("/hook"), "events": ["comment.created"], "tags": ["air"]}
    ada.api("POST", "site/webhooks/", hook)
    merge()

    carol.comment(main, parent=question)
    carol.comment(main)
    events.drain()

    assert len(origin.requests) == 2


def test_a_duplicate_can_be_reported_and_takes_its_link_along(main, duplicate, merge, carol, mona):
    merge()
    assert f"/report/post/{duplicate['id']}" in carol.browser.get(main["path"]).text
    assert carol.ids(f"link/discussions/?url={LINK}") == [main["id"]]

    remove(mona, "post", duplicate)

    assert carol.ids(f"link/discussions/?url={LINK}") == carol.ids("search/?q=zeppelin") == []


@pytest.mark.usefixtures("probation")
@pytest.mark.parametrize("how", ["approval", "vouching"])
def test_what_probation_held_is_published_in_the_log_unless_it_is_a_duplicate(
    newcomer, alice, mona, visitor, redis, how
):
    nina = newcomer("nina")
    first, second, overtaken = nina.submit(), nina.submit(), nina.submit(url=LINK)
    redis.delete(*redis.keys("url:*") or ["none"])  # as after two days
    others = alice.submit(url=LINK)

    if how == "approval":
        approve(mona, "post", first)
    else:
        mona.api("PUT", "moderation/users/nina/vouch/", {})

    assert set(visitor.ids("posts/?sort=latest")) == {first["id"], second["id"], others["id"]}
    assert sum("approved post" in line for line in logged(visitor)) == 2
    assert mona.ids("moderation/queue/") == [overtaken["id"]]


@pytest.mark.usefixtures("watching")
def test_a_held_link_is_a_duplicate_but_only_its_readers_learn_of_which(alice, bob, mona):
    held = alice.submit("A casino", url=LINK)
    again = {"title": "Again", "url": LINK}

    assert alice.api("POST", "posts/", again, status=409)["post_id"] == held["id"]
    assert "post_id" not in bob.api("POST", "posts/", again, status=409)
    assert "waits for" in bob.send("/submit", status=409, **again).text()

    alice.api("DELETE", f"posts/{held['id']}/")
    bob.api("POST", "posts/", again)


@pytest.mark.usefixtures("watching")
@pytest.mark.parametrize("kind", ["post", "comment"])
def test_a_mention_comes_once_it_is_public_and_goes_with_its_edit(alice, bob, carol, mona, kind):
    item = alice.submit(text="Hello @carol") if kind == "post" else alice.submit()
    item = item if kind == "post" else alice.comment(item, "Hello @carol")
    route = f"{kind}s/{item['id']}/"

    alice.api("PATCH", route, {"text": "A casino for @bob and @carol"})
    assert notified(bob) == []
    approve(mona, kind, item)
    assert notified(bob) == notified(carol) == [("mention", False)]

    alice.api("PATCH", route, {"text": "A casino for @carol"})
    assert (notified(bob), bob.api("GET", "me/unread/")["notifications"]) == ([], 0)
    assert bob.ids("me/dashboard/") == []


def test_a_mention_in_an_article_comes_with_its_publication(alice, bob, ada):
    draft = Draft(alice, text="Thanks to @bob.")
    assert notified(bob) == []

    draft.publish(ada)

    assert notified(bob) == [("mention", False)]


FILTERS = {
    "language": lambda reader, post: reader.api(
        "PATCH", "me/preferences/", {"content_languages": ["de"]}
    ),
    "hiding": lambda reader, post: reader.api("PUT", f"posts/{post['id']}/hidden/"),
    "author": lambda reader, post: reader.api("PUT", "me/mutes/user/alice/"),
    "word in the text": lambda reader, post: reader.api("PUT", "me/mutes/word/pokemon/"),
    "synonym": lambda reader, post: reader.api("PUT", "me/mutes/tag/ocean/"),
}


@pytest.mark.parametrize("name", FILTERS)
@pytest.mark.parametrize("lifted_by", ["pin", "headline"])
def test_a_readers_filters_hold_everywhere_and_an_emptied_list_says_so(
    alice, bob, carol, mona, name, lifted_by
):
    mona.api("PUT", "moderation/tags/ocean/", {})
    mona.api("POST", "moderation/tags/ocean/merge/", {"into": "sea"})
    events.drain()
    post = alice.submit("Pilchards", text="And Pokémon.", tags=["sea"])
    bob.comment(post, "Sardines")
    mona.api("PUT", f"moderation/posts/{post['id']}/{lifted_by}/", {})

    FILTERS[name](carol, post)

    for path in (
        "/",
        "/latest",
        "/comments",
        "/search?q=pilchards",
        "/search?q=sardines&in=comments",
    ):
        assert "Pilchards" in bob.page(path).text(), path
        shown = carol.page(path).text()
        assert ("Pilchards" in shown, "your filters" in shown) == (False, True), path


@pytest.mark.parametrize("name", ["language", "hiding", "author"])
def test_they_hold_for_the_poll_and_a_tags_pins(alice, carol, mona, name):
    polls.accept(mona, poll := polls.propose(alice, "Pilchards?"))
    pinned = alice.submit("Sardines", tags=["sea"])
    mona.api("PUT", f"moderation/posts/{pinned['id']}/pin/", {"tag": "sea"})

    FILTERS[name](carol, poll)
    FILTERS[name](carol, pinned)

    assert "Pilchards" not in carol.page("/").text()
    assert "Sardines" not in carol.page("/tags/sea").text()


def test_a_language_that_is_asked_for_goes_before_the_readers_own(alice, carol):
    post = alice.submit("Pilchards")
    FILTERS["language"](carol, post)

    assert carol.ids("search/?q=pilchards language:en") == [post["id"]]
    assert carol.ids("posts/?sort=latest&language=en") == [post["id"]]


@pytest.mark.usefixtures("probation", "watching")
def test_an_edit_does_not_turn_a_watched_word_into_mere_probation(newcomer, mona, visitor):
    post = (nina := newcomer("nina")).submit("A casino")
    nina.api("PATCH", f"posts/{post['id']}/", {"url": LINK})

    mona.api("PUT", "moderation/users/nina/vouch/", {})

    assert visitor.ids("posts/?sort=latest") == []


@pytest.mark.usefixtures("watching")
def test_a_reply_approved_in_a_hidden_thread_is_told_of_once_that_is_back(alice, bob, mona):
    reply = bob.comment(post := alice.submit(), "A casino")
    remove(mona, "post", post)
    approve(mona, "comment", reply)

    restore(mona, "post", post)

    assert ("reply", False) in notified(alice)


def test_a_second_removal_leaves_the_first_as_it_was(alice, bob, mona, ada, visitor):
    comment = bob.comment(post := alice.submit())
    mona.api("POST", f"moderation/posts/{post['id']}/remove/", {"keep_comments": True})

    page = ada.send(f"/moderation/posts/{post['id']}", action="remove")

    assert "Nothing was changed" in page.text()
    assert visitor.ids("comments/") == [comment["id"]]


@pytest.mark.usefixtures("watching")
def test_a_later_export_brings_what_was_held_or_approved_since(
    alice, mona, visitor, yolonews, redis, tmp_path
):
    held, public = alice.submit("A casino"), alice.submit()
    comment = alice.comment(alice.submit())
    yolonews("export", tmp_path / "first.zip")
    approve(mona, "post", held)
    for route in (f"posts/{public['id']}/", f"comments/{comment['id']}/"):
        alice.api("PATCH", route, {"text": "A casino"})
    yolonews("export", tmp_path / "second.zip")
    redis.flushall()

    for name in ("first.zip", "second.zip"):
        yolonews("import", tmp_path / name)

    assert set(visitor.ids("posts/?sort=latest")) == {held["id"], comment["post_id"]}
    assert visitor.ids("comments/") == []
