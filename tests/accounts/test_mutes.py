from urllib.parse import quote

import pytest

from tests.support.reading import pages_of, refusal_on, texts
from yolonews.core.background import events

LISTS = ["posts/", "posts/?sort=latest", "feed/", "tags/db/posts/", "domains/example.org/posts/"]


def mute(person, kind, value, method="PUT", **options):
    return person.api(method, f"me/mutes/{kind}/{quote(value)}/", **options)


@pytest.mark.parametrize(
    ("kind", "value"),
    [("user", "ALICE"), ("domain", "www.Example.org"), ("tag", "C#"), ("word", "Crypto")],
)
def test_a_mute_holds_in_every_list_for_its_owner_until_lifted(alice, bob, carol, kind, value):
    bob.api("PUT", "users/alice/follow/")
    post = alice.submit("On crypto", url="https://example.org/one", tags=["c#", "db"])

    mute(bob, kind, value)
    assert [bob.ids(route) for route in LISTS] == [[]] * len(LISTS)
    assert (texts(bob.page("/"), ".title"), carol.ids("posts/")) == ([], [post["id"]])

    mute(bob, kind, value, "DELETE")
    assert [bob.ids(route) for route in LISTS] == [[post["id"]]] * len(LISTS)


@pytest.mark.parametrize(
    ("kind", "value", "post", "hidden"),
    [
        ("word", "ai", {"title": "AI, again"}, True),
        ("word", "ai", {"title": "Plain rain"}, False),
        ("word", "ai", {"text": "Only in the text: AI"}, True),
        ("word", "c++", {"title": "Why C++?"}, True),
        ("word", "a.c", {"title": "abc"}, False),
        ("word", "i/o ring", {"title": "An I/O ring"}, True),
        ("word", "straße", {"title": "STRASSE"}, True),
        ("word", "東京", {"title": "今日の東京は"}, True),
        ("domain", "example.org", {"url": "https://blog.example.org/"}, True),
        ("domain", "example.org", {"url": "https://notexample.org/"}, False),
    ],
)
def test_what_a_mute_matches(alice, bob, kind, value, post, hidden):
    alice.submit(**post)

    mute(bob, kind, value)

    assert (bob.ids("posts/") == []) is hidden


def test_my_own_posts_and_a_profile_that_i_open_are_not_hidden(alice, bob):
    hers, mine = alice.submit("On crypto"), bob.submit("On crypto")

    mute(bob, "word", "crypto")

    assert (bob.ids("posts/"), bob.ids("users/alice/posts/")) == ([mine["id"]], [hers["id"]])


@pytest.mark.parametrize("route", ["posts/?limit=2", "posts/?limit=2&sort=latest", "feed/?limit=2"])
def test_muted_posts_do_not_shorten_a_page(alice, bob, route):
    bob.api("PUT", "users/alice/follow/")
    for title in ["Wanted", "Wanted", *["Noise"] * 15, "Wanted"]:
        alice.submit(title)

    mute(bob, "word", "noise")

    assert [len(page) for page in pages_of(bob, route)] == [2, 1]


def test_a_muted_users_comments_are_folded_for_me_alone(alice, bob, carol):
    post = carol.submit()
    alice.comment(post), carol.comment(post)

    mute(bob, "user", "alice")

    def folded(person):
        return [
            "open" not in d.attributes for d in person.page(post["path"]).css("#thread details")
        ]

    assert (folded(bob), folded(carol)) == ([True, False], [False, False])
    assert [comment["author"] for comment in bob.results("comments/")] == ["carol"]


def test_a_muted_user_cannot_notify_me(alice, bob):
    post = bob.submit()
    bob.api("PUT", f"posts/{post['id']}/subscription/", {"state": "subscribed"})
    mute(bob, "user", "alice")

    alice.comment(post, "Hello, @bob"), alice.submit(text="Hello, @bob")
    events.drain()

    assert bob.ids("me/dashboard/") == []


def test_the_settings_page_adds_lists_and_lifts(alice):
    page = alice.send("/settings/mutes", kind="tag", value="#C++")
    assert alice.results("me/mutes/") == [{"kind": "tag", "value": "c++"}]

    alice.send(page.css_first(".rows button").attributes["formaction"])

    assert alice.results("me/mutes/") == []


@pytest.mark.parametrize(
    ("kind", "value", "told"),
    [
        ("user", "alice", "yourself"),
        ("user", "nobody", "Nobody here"),
        ("domain", "two words", "domain"),
        ("tag", "two words", "one word"),
        ("word", " ", "empty"),
        ("colour", "red", "kind"),
    ],
)
def test_a_senseless_mute_is_refused(alice, kind, value, told):
    assert told in refusal_on(alice.send("/settings/mutes", kind=kind, value=value, status=400))


def test_one_mute_too_many_is_told_the_limit(settings, alice):
    settings.MAX_MUTES = 1
    mute(alice, "word", "one"), mute(alice, "word", "one")

    assert "at most 1" in mute(alice, "word", "two", status=409)["detail"]


@pytest.mark.parametrize(
    ("kind", "typed", "muted"),
    [
        ("word", 'bitcoin, "block chain",NFT', ["bitcoin", "block chain", "nft"]),
        ("word", '1,000, "hello, world", tl;dr', ["1,000", "hello, world", "tl;dr"]),
        ("tag", "#ai, ｗｅｂ", ["ai", "web"]),
        ("domain", "*.a.example b.example", ["a.example", "b.example"]),
    ],
)
def test_a_list_is_that_many_mutes(bob, kind, typed, muted):
    bob.send("/settings/mutes", kind=kind, value=typed)

    assert [mute["value"] for mute in bob.results("me/mutes/")] == muted


def test_a_wildcard_that_would_hide_nothing_is_refused(bob):
    assert "whole words" in refusal_on(
        bob.send("/settings/mutes", kind="word", value="crypto*", status=400)
    )


@pytest.mark.parametrize(
    "mute", ["user/alice", "tag/coins", "word/bitcoin", "domain/coins.example"]
)
def test_a_mute_holds_in_search_and_among_the_newest_comments(alice, bob, carol, mute):
    wanted = carol.submit("Tides today")
    for n in range(3):
        muted = alice.submit("Bitcoin today", url=f"https://coins.example/{n}", tags=["coins"])
    kept, own = carol.comment(wanted), bob.comment(muted)
    carol.comment(muted)
    events.drain()

    bob.api("PUT", f"me/mutes/{mute}/")

    for order in ("date", "relevance"):
        assert bob.ids(f"search/?q=today&limit=1&sort={order}") == [wanted["id"]]
    assert bob.ids("comments/") == [own["id"], kept["id"]]


def test_a_muted_word_hides_a_comment_that_has_it_from_the_newest(alice, bob):
    alice.comment(alice.submit(), "Try Bitcoin.")
    bob.api("PUT", "me/mutes/word/bitcoin/")

    assert bob.ids("comments/") == []


def test_a_muted_members_comments_are_not_new(alice, bob, carol):
    post = carol.submit()
    bob.page(post["path"])
    alice.comment(post), alice.comment(post), carol.comment(post)
    assert texts(bob.page("/"), ".fresh") == ["3 new"]

    bob.api("PUT", "me/mutes/user/alice/")

    assert texts(bob.page("/"), ".fresh") == ["1 new"]
    assert bob.vote(post)["new_comments"] == 1
    assert len(bob.page(post["path"]).css(".comment.new")) == 1
