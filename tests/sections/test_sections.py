from contextlib import suppress
from unittest.mock import patch

import pytest
from django.core.management import CommandError

from accounts.models import Role, User
from notifications.mailings.models import Mailing
from posts.models import Post
from posts.sections.models import SETTLE
from tests.support.boards import say
from tests.support.people import PASSWORD, Person
from tests.support.round_trips import round_trips
from yolonews.core.background import events
from yolonews.core.store import schema

SORTS = ("top", "latest", "active", "best")


@pytest.mark.parametrize("sort", SORTS)
def test_a_section_has_its_own_lists(pier, alice, bob, visitor, sort):
    first, second = (alice.submit(section="pier") for _ in range(2))
    outside = alice.submit()
    for post in (outside, first, second):
        bob.comment(post)
    bob.vote(second)

    assert first["section"] == "pier"
    assert visitor.ids(f"sections/pier/posts/?sort={sort}") == [second["id"], first["id"]]
    assert len(visitor.ids(f"posts/?sort={sort}")) == 3


def test_one_that_stays_off_the_front_page_is_still_found(pier, ada, alice, bob, visitor):
    bob.comment(post := alice.submit("Planks", section="pier", tags=["wood"]))

    ada.api("PATCH", "sections/pier/", {"on_front": False})
    Post.objects.rerank()

    assert [visitor.ids(f"posts/?sort={sort}") for sort in SORTS] == [[]] * 4
    for route in ("sections/pier/posts/", "tags/wood/posts/", "search/?q=planks section:pier"):
        assert visitor.ids(route) == [post["id"]]


def test_following_fills_the_timeline_and_the_digest_and_muting_ends_it(make, alice, bob):
    make("club", alice, visibility="members")
    post = alice.submit(section="club")
    assert bob.ids("feed/") == []

    bob.api("PUT", "sections/club/follow/")
    assert (
        bob.ids("feed/")
        == [each.id for each in Mailing.objects.unread_best(bob.user, "day")]
        == [post["id"]]
    )

    bob.api("PUT", "sections/club/mute/")
    assert bob.ids("feed/") == bob.ids("sections/club/posts/") == []
    assert "You have muted this section" in bob.page("/in/club").text()


def test_who_may_write_there(pier, ada, alice, bob, carol):
    post = alice.submit(section="pier")
    new = {"title": "More", "section": "pier"}

    ada.api("PATCH", "sections/pier/", {"moderators_only": True})
    assert alice.api("POST", "posts/", new, status=403)["code"] == "moderators_only"
    carol.submit(**new)
    bob.comment(post)

    ada.api("PATCH", "sections/pier/", {"archived": True})
    assert carol.api("POST", "posts/", new, status=403)["code"] == "archived"
    bob.api("POST", f"posts/{post['id']}/comments/", {"text": "Late"}, status=403)
    bob.vote(post, status=403)
    bob.api("POST", f"boards/{pier['board']}/messages/", {"text": "Late"}, status=403)
    assert (
        "section" in alice.api("POST", "posts/", new | {"section": "nowhere"}, status=400)["fields"]
    )


def test_members_and_sections_share_their_names_for_good(pier, ada, alice, bob, visitor):
    bob.close()
    ada.api("PATCH", "sections/pier/", {"name": "Jetty"})

    for name in ("Alice", "bob", "pier", "jetty"):
        ada.api("POST", "sections/", {"name": name, "title": "Again"}, status=409)
    for name in ("Pier", "jetty"):
        visitor.api("POST", "users/", {"username": name, "password": PASSWORD}, status=409)
    assert (
        visitor.browser.get("/in/pier/latest?language=fr")["Location"]
        == "/in/jetty/latest?language=fr"
    )
    assert ada.api("PATCH", "sections/pier/", {"name": "pier"})["name"] == "pier"


def test_it_is_shown_in_the_readers_language(pier, ada, alice, visitor):
    alice.submit(section="pier")
    visitor.browser.defaults["HTTP_ACCEPT_LANGUAGE"] = "fr"
    visitor.page("/"), visitor.page("/in/pier/about")

    ada.send("/in/pier/settings/fr", title="La jetée", rules="Plongeon interdit.")

    assert visitor.page("/").css_first(".in-section").text() == "La jetée"
    about = visitor.page("/in/pier/about")
    assert about.css_first("h1").text() == "La jetée"
    assert "Plongeon interdit." in about.text()


def test_a_moved_post_takes_its_thread_and_duplicates_and_its_author_is_told(
    pier, alice, bob, mona, carol
):
    main, duplicate = alice.submit(), bob.submit()
    mona.api("PUT", f"moderation/posts/{duplicate['id']}/merge/", {"into": main["id"]})
    route = f"moderation/posts/{main['id']}/"

    mona.api("PATCH", route, {"section": "pier", "reason": "It fits."})

    assert bob.api("GET", f"posts/{duplicate['id']}/")["section"] == "pier"
    assert "Your post was moved" in alice.page("/inbox").text()
    assert bob.results("moderation/log/?section=pier")[0]["action"] == "moved"
    carol.api("PATCH", route, {"section": ""}, status=403)
    mona.api(
        "PUT", f"moderation/posts/{bob.submit()['id']}/merge/", {"into": main["id"]}, status=409
    )


def test_a_tag_becomes_a_section_in_steps_that_can_be_cut_off(pier, ada, alice, bob, visitor):
    posts = [alice.submit(tags=["sea", "salt"]) for _ in range(45)]
    placed = alice.submit(tags=["sea"], section="pier")
    bob.api("PUT", "tags/sea/follow/")

    with patch("posts.sections.models.STEPS_IN_A_REQUEST", 0):
        ada.api("POST", "sections/", {"name": "ocean", "title": "Ocean", "from_tag": "sea"})
    SETTLE()
    assert len(visitor.ids("sections/ocean/posts/?limit=100")) == 19
    events.drain()

    assert len(visitor.ids("sections/ocean/posts/?limit=100")) == 45
    assert visitor.api("GET", f"posts/{posts[0]['id']}/")["tags"] == ["salt"]
    assert visitor.ids("tags/sea/posts/") == [placed["id"]]
    assert bob.api("GET", "sections/ocean/")["followed"]


def test_its_board_and_statistics(pier, alice, bob, visitor):
    bob.comment(alice.submit(section="pier"))
    alice.submit()
    say(alice, "Ahoy", pier["board"])

    stats = visitor.api("GET", "sections/pier/stats/")

    assert "Ahoy" in visitor.page(f"/board/{pier['board']}").text()
    assert (stats["posts"], stats["comments"], stats["posts_by_day"]["rows"][-1]["values"]) == (
        1,
        1,
        [1],
    )


def test_its_page_and_the_front_page_take_one_trip(pier, vault, alice):
    for section in ("pier", "vault", ""):
        alice.submit(section=section)

    for path in ("/", "/in/pier", "/in/vault"):
        alice.page(path)
        with round_trips() as trips:
            alice.page(path)
        assert len(trips) == 1, trips


def test_an_export_keeps_sections_closed_even_in_a_site_with_its_own(
    vault, alice, make, yolonews, redis, tmp_path, visitor
):
    alice.comment(alice.submit("Berths", section="vault"))
    yolonews("export", tmp_path / "all.zip")
    redis.flushall()
    schema.migrate()
    root = Person.join("root", role=Role.ADMIN)
    root.api("POST", "sections/", {"name": "open", "title": "Open"})

    with suppress(CommandError):  # the stored settings go only into an empty site
        yolonews("import", tmp_path / "all.zip", "--source", "old")

    assert visitor.ids("posts/?sort=latest") == visitor.ids("comments/") == []
    assert [
        post["title"]
        for post in Person(User.objects.named("alice")).results("sections/vault/posts/")
    ] == ["Berths"]
