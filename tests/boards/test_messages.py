import pytest

from tests.support.boards import said, say
from tests.support.concurrency import at_once
from tests.support.reading import all_ids, refusal_on, texts
from yolonews.core import clock

AT_12_42_10 = 1_900_000_000 - 18_270


def test_a_message_is_stored_under_the_required_keys(redis, alice):
    message = say(alice, "Hello", **{"User-Agent": "wmCoinCoin"})

    stored = redis.hmget(f"boards/msg/{message['id']}", "msg", "user", "url", "ua")
    assert stored == ["Hello", "alice", "/users/alice", "wmCoinCoin"]
    assert redis.lrange("boards/chans/free", 0, -1) == [redis.get("boards/id")]


def test_a_board_keeps_its_newest_hundred_and_orphans_nothing(redis, alice):
    kept_elsewhere = say(alice, channel="writing")["id"]

    batches = at_once(8, lambda n: [say(alice)["id"] for _ in range(13)])

    newest = sorted((id_ for batch in batches for id_ in batch), reverse=True)[:100]
    assert all_ids(alice, "boards/free/messages/") == newest
    assert set(redis.keys("boards/msg/*")) == {f"boards/msg/{n}" for n in [kept_elsewhere, *newest]}


def test_after_gives_only_later_messages_newest_first(visitor, alice):
    first, second, third = (say(alice)["id"] for _ in range(3))

    assert visitor.ids(f"boards/free/messages/?after={first}") == [third, second]
    visitor.api("GET", "boards/free/messages/?after=soon", status=400)


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**a** *b* `c`", "<strong>a</strong> <em>b</em> <code>c</code>"),
        ("# Not a heading", "# Not a heading"),
        ("> not a quote", "&gt; not a quote"),
        ("<b>typed</b>", "&lt;b&gt;typed&lt;/b&gt;"),
        (
            "[a](https://example.org/)",
            '<a href="https://example.org/" rel="nofollow ugc noopener">a</a>',
        ),
        ("[a](javascript:alert(1))", "[a](javascript:alert(1))"),
        ("12:42:10 yes", '<a class="reference" href="#t124210-1">12:42:10</a> yes'),
        ("12:42:10²", '<a class="reference" href="#t124210-2">12:42:10²</a>'),
        ("12:42:10^2", '<a class="reference" href="#t124210-2">12:42:10^2</a>'),
        ("25:42:10 `12:42:10`", "25:42:10 <code>12:42:10</code>"),
    ],
)
def test_a_message_takes_inline_markup_links_and_times(alice, text, html):
    assert say(alice, text)["html"] == html


def test_an_image_is_not_shown(alice):
    assert "<img" not in say(alice, "![a](https://example.org/a.png)")["html"]


def test_messages_of_one_second_are_told_apart(alice):
    with clock.at(AT_12_42_10):
        say(alice, channel="writing")
        say(alice)
        say(alice)
    with clock.at(AT_12_42_10 + 1):
        say(alice)

    page = alice.page("/board")
    assert texts(page, ".clock") == ["12:42:10", "12:42:10²", "12:42:11"]
    assert page.css_first("#t124210-2").text() == "12:42:10²"


def test_times_are_in_the_boards_zone(settings, alice):
    settings.BOARD_TIME_ZONE = "Europe/Paris"
    with clock.at(AT_12_42_10):
        assert say(alice)["clock"] == "13:42:10"


def test_messages_that_name_me_stand_out(visitor, alice, bob):
    for text in ("Alice< hello", "ask @alice", "malice", "alice-b"):
        say(bob, text)

    assert texts(alice.page("/board"), ".for-me .said") == ["Alice< hello", "ask @alice"]
    assert not bob.page("/board").css(".for-me")
    assert not visitor.page("/board").css(".for-me")


@pytest.mark.parametrize("text", ["", " \t\n", "\x07\x1b", "x" * 501])
def test_an_empty_or_long_message_is_refused(alice, text):
    assert "text" in say(alice, text, status=400)["fields"]
    assert said(alice) == []


def test_control_characters_are_dropped(alice):
    assert say(alice, "a\x07b\x1b\nc\uffff")["text"] == "ab c"


def test_a_repeated_request_says_it_once(alice):
    first, again = (say(alice, **{"Idempotency-Key": "k"}) for _ in range(2))

    assert (again, said(alice)) == (first, ["Hello"])


def test_the_form_sends_a_message_and_keeps_a_refused_one(alice):
    assert texts(alice.send("/board/writing", message="An idea"), ".said") == ["An idea"]

    page = alice.send("/board", message="x" * 501, status=400)

    assert "500" in refusal_on(page)
    assert page.css_first("[name=message]").attributes["value"] == "x" * 501
