from tests.support.hacker_news import v0
from tests.support.people import PASSWORD
from tests.support.searching import found
from yolonews.core.background import events

STORY = {
    "title": "Tides",
    "url": "https://example.org/tides",
    "text": "Ask @alice",
    "tags": ["Sea", "c++"],
    "author": "bob",
    "score": 12,
    "created_at": "2023-01-05T08:05:00.000-06:00",
}


def authors(person):
    return [post["author"] for post in person.results("posts/?sort=latest")]


def test_a_story_keeps_its_fields_and_is_searchable_at_once(bring_in, visitor, capsys):
    outcome = bring_in([STORY | {"comments": 3}])

    [post] = visitor.results("search/?q=tides")
    assert outcome == ("Not used: comments.\nAdded 1 post; 0 already there.", [], "")
    assert (post["url"], post["text"], post["score"]) == (STORY["url"], STORY["text"], 12)
    assert (post["tags"], post["created_at"]) == (["sea", "c++"], "2023-01-05T14:05:00Z")
    assert "100%" in capsys.readouterr().err


def test_a_title_is_enough_and_is_not_added_twice(bring_in, visitor):
    bring_in("title\nTides\n")

    assert bring_in([{"title": "Tides"}]).said == "Added nothing; 1 already there."
    assert authors(visitor) == ["imported"]


def test_a_story_that_was_posted_again_that_day_is_kept(bring_in):
    bring_in([STORY, STORY | {"created_at": "2023-01-05T15:00:00Z"}])

    assert found("tides") == ["Tides", "Tides"]


def test_a_copy_without_seconds_adds_nothing(bring_in):
    bring_in([STORY | {"created_at": "2023-01-05 14:05:59"}])

    assert "nothing" in bring_in([STORY | {"created_at": "5 Jan 2023 14:05"}]).said


def test_a_vote_adds_to_the_imported_score(bring_in, alice):
    bring_in([STORY])

    alice.vote({"id": 1})

    assert v0("item/1")["score"] == 13


def test_an_authors_account_is_locked(bring_in, visitor):
    bring_in([STORY])

    assert v0("user/bob")["created"] == v0("item/1")["time"]
    for password in (PASSWORD, "!"):
        visitor.api("POST", "auth/login/", {"username": "bob", "password": password}, status=401)


def test_a_member_of_the_same_name_gets_nothing(bring_in, bob):
    bring_in([STORY])
    bring_in([STORY | {"title": "Winds", "author": "BOB"}])

    assert authors(bob) == ["bob-2", "bob-2"]
    assert bob.ids("users/bob/posts/") == []


def test_attach_gives_a_member_only_what_bears_their_very_name(bring_in, alice, bob):
    alice.api("PUT", "users/bob/follow/")
    assert alice.ids("feed/") == []

    bring_in([STORY | {"author": "Bob"}, STORY | {"author": "Alicé"}], "--attach")
    events.drain()

    assert sorted(authors(bob)) == ["Alice-2", "bob"]
    assert alice.ids("feed/") == bob.ids("users/bob/posts/") == [1]


def test_nobody_is_notified(bring_in, alice, bob):
    story = {"id": 1, "type": "story", "by": "bob", "title": "Tides", "text": "@alice"}
    comment = {"id": 2, "type": "comment", "by": "pg", "parent": 1, "text": "@alice @bob"}

    assert bring_in([story, comment], "--attach").problems == []
    events.drain()

    for person in (alice, bob):
        assert person.ids("me/dashboard/") == []


def test_a_file_that_cannot_be_read_is_refused_in_one_line(bring_in):
    outcome = bring_in("title\nCafé".encode("cp1252"))

    assert "--encoding" in outcome.failure
    assert "Added 1 post" in bring_in("title\nCafé".encode("cp1252"), "--encoding", "cp1252").said
    assert found("cafe") == ["Café"]
