from tests.support.boards import say
from tests.support.moderating import logged, remove, report, restore
from tests.support.reading import pages_of, texts
from tests.support.round_trips import round_trips
from yolonews.migrations import shapes


def test_the_log_is_public_and_quotes_nothing_that_was_removed(mona, alice, bob, visitor):
    post = alice.submit("Secret", url="https://secret.example/", text="Secret", tags=["secret"])
    items = {
        "comment": alice.comment(post, "Secret"),
        "message": say(alice, "Secret"),
        "post": post,
    }
    mona.api("PATCH", "moderation/posts/1/", {"title": "Secret too"})
    mona.api("PUT", "moderation/posts/1/headline/")
    mona.api("POST", "moderation/users/alice/notes/", {"text": "Secret"})
    for kind, item in items.items():
        report(bob, kind, item, "Secret"), remove(mona, kind, item)

    page = visitor.page("/modlog")

    shown = page.html + str(visitor.results("moderation/log/"))
    assert len(page.css(".log li")) == 5
    assert "secret" not in shown.lower()
    assert "bob" not in page.text()


def test_an_action_and_its_entry_are_one_command(mona, post):
    remove(mona, "post", post)

    with round_trips() as trips:
        restore(mona, "post", post)

    identifying, action = trips
    assert ("GET auth:" in identifying, action.split()[0]) == (
        True,
        "moderation/content/set_removed",
    )
    assert logged(mona)[-1] == "mona restored post 1: A mistake."


def test_what_changes_nothing_is_not_logged(mona, max, post):
    restore(mona, "post", post)
    for moderator in (mona, max):
        moderator.api("PUT", "moderation/posts/1/lock/")
        moderator.api("DELETE", "moderation/posts/1/headline/")
        moderator.api("DELETE", "moderation/domains/example.org/")
        remove(moderator, "post", post)

    assert logged(mona) == ["mona locked post 1", "mona removed post 1: Spam."]


def test_the_log_has_pages_and_shows_reasons_as_typed(mona, visitor, post):
    for n, verb in enumerate(["remove", "restore", "remove"]):
        remove(mona, "post", post, verb, f"<b>{n}</b>")

    pages = pages_of(visitor, "moderation/log/?limit=2")

    assert [[entry["reason"][3] for entry in page] for page in pages] == [["2", "1"], ["0"]]
    assert texts(visitor.page("/modlog"), ".reason") == ["<b>2</b>", "<b>1</b>", "<b>0</b>"]
    visitor.page("/modlog?cursor=nonsense", status=400)


def test_entries_and_notices_that_were_stored_as_english_are_migrated(redis, mona, visitor):
    words = {
        "actor": "mona",
        "action": "removed",
        "subject": "message 7",
        "path": "",
        "reason": "<b>",
    }
    redis.xadd("audit.log", {"time": 1, **words})
    notice = {"id": 1, "channel": "free", "msg": "ada opened this board.", "date": 1, "nth": 1}
    redis.hset("boards/msg/1", mapping=notice | dict.fromkeys(("user", "url", "ua"), ""))
    redis.rpush("boards/chans/free", 1), redis.set("boards/id", 1)

    shapes.update()

    assert visitor.results("moderation/log/")[0].items() >= words.items()
    assert visitor.page("/modlog").css_first(".log div").text().split() == [
        "mona", "removed", "message", "7", "<b>"
    ]  # fmt: skip
    assert mona.page("/modlog").css('.log a[href="/moderation/messages/7"]')
    assert visitor.results("boards/free/messages/")[0]["text"] == "ada opened this board."
