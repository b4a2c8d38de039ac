"""What `tests/visibility` can't find by looking for an item's words."""

from unittest.mock import patch
from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError
from django.urls import resolve

from accounts.http.access import OPEN_TO_VISITORS
from accounts.karma.models import Karma
from accounts.models import Role
from moderation.stats.models import Statistics
from notifications.models import Inbox
from tests.support.moderating import remove, report, restore
from tests.support.people import Person
from tests.support.village import IMAGE, Village, picture
from tests.test_permissions import outcome, rows
from yolonews.core.background import events

LINK = "https://example.org/berths"
# The keys that the whole site's pages read.
SHARED = (
    "posts.*",
    "comments.*",
    "url:*",
    "user:*:posts",
    "user:*:comments",
    "items.changed",
    "stats/pending",
)


def shared_keys(redis):
    return {
        key: redis.dump(key)
        for pattern in SHARED
        for key in redis.keys(pattern)
        if not key.endswith("version")
    }


def test_it_enters_no_shared_index_and_gives_no_karma(vault, alice, carol, redis):
    before = shared_keys(redis)

    post = alice.submit(url=LINK, tags=["ask"], section="vault")
    carol.vote(post)
    carol.vote(alice.comment(post))

    assert shared_keys(redis) == before
    assert Karma.objects.pending(alice.user) == 0
    assert alice.api("GET", f"posts/{post['id']}/")["score"] == 2


def test_to_an_outsider_it_is_like_what_never_was(vault, alice, bob, mona):
    comment = alice.comment(post := alice.submit(section="vault"))
    asks = [
        ("GET", "posts/{post}/"),
        ("PUT", "posts/{post}/vote/"),
        ("PUT", "posts/{post}/hidden/"),
        ("PUT", "posts/{post}/subscription/"),
        ("POST", "posts/{post}/comments/"),
        ("POST", "posts/{post}/suggestions/"),
        ("PUT", "comments/{comment}/vote/"),
        ("PUT", "comments/{comment}/saved/"),
        ("DELETE", "comments/{comment}/saved/"),
        ("POST", "moderation/posts/{post}/remove/"),
        ("POST", "moderation/reports/comment/{comment}/"),
        ("GET", "stream/?channels=post/{post}"),
        ("GET", "sections/{name}/"),
        ("PUT", "sections/{name}/request/"),
        ("GET", "boards/section/{section}/messages/"),
        ("GET", "moderation/log/?section={name}"),
    ]
    body = {
        "value": 1,
        "text": "Hello",
        "title": "Hello",
        "state": "subscribed",
        "outcome": "dismiss",
    }
    real = {"post": post["id"], "comment": comment["id"], "name": "vault", "section": 1}
    unreal = {"post": 999, "comment": 998, "name": "attic", "section": 9}

    for outsider in (bob, mona):
        for method, route in asks:
            answers = [
                outsider.request(method, route.format(**ids), body) for ids in (real, unreal)
            ]
            assert answers[0].content == answers[1].content, route
            assert answers[0].status_code >= 400, route


def test_closing_holds_before_the_lists_have_followed(pier, ada, alice, visitor):
    post = alice.submit("Planks", url=LINK, tags=["wood"], section="pier")
    alice.comment(post, "Planks")
    paths = [
        "/",
        "/latest",
        "/comments",
        "/tags/wood",
        "/users/alice",
        "/sitemap-0.xml",
        "/search?q=planks",
        "/rss",
    ]
    assert all("lanks" in visitor.browser.get(path).text for path in paths)

    with patch("posts.sections.models.STEPS_IN_A_REQUEST", 0):
        ada.api("PATCH", "sections/pier/", {"visibility": "members"})

    assert [path for path in paths if "/planks" in visitor.browser.get(path).text] == []
    assert visitor.browser.get("/v0/newstories.json").json() == []
    events.drain()
    Statistics.objects.roll_up()
    assert visitor.results("tags/") == []
    assert visitor.api("GET", "stats/")["posts_by_day"]["rows"][-1]["values"] == [0]


def test_a_duplicate_counts_only_for_who_can_see_it(vault, alice, bob, carol):
    private = alice.submit(url=LINK, section="vault")

    assert (
        carol.api("POST", "posts/", {"title": "Again", "url": LINK}, status=409)["post_id"]
        == private["id"]
    )
    remove(carol, "post", private)
    bob.submit(url=LINK)


def test_insiders_search_it_by_name_and_it_suggests_no_spelling(vault, alice, bob):
    post = alice.submit("Zeppelin berths", section="vault")

    assert alice.ids("search/?q=zeppelin section:vault") == [post["id"]]
    assert (
        bob.ids("search/?q=zeppelin section:vault")
        == bob.ids("link/similar/?title=Zeppelin berths")
        == []
    )
    assert bob.api("GET", "search/hints/?q=zepelin section:vault")["spelling"] == ""


def test_a_picture_goes_with_its_text(vault, alice, bob, carol, mona, visitor):
    path = urlsplit(alice.upload(picture())["url"]).path
    post = alice.submit(text=f"![Berth]({path}) ![Tide]({IMAGE})", section="vault")
    bob.submit(text=f"![Guessed]({path})")

    def statuses():
        return [person.browser.get(path).status_code for person in (visitor, mona, carol)]

    assert statuses() == [404, 404, 200]
    assert mona.results("moderation/images/") == []
    Person.join("root", role=Role.ADMIN).api(
        "PATCH", f"moderation/posts/{post['id']}/", {"section": ""}
    )
    assert statuses() == [200, 200, 200]
    remove(mona, "post", post)
    assert statuses() == [404, 200, 404]
    restore(mona, "post", post)
    assert statuses() == [200, 200, 200]


def test_the_log_and_the_queue_keep_it_from_the_sites_moderators(
    vault, alice, carol, mona, ada, visitor
):
    post, reported = (alice.submit("Berths", section="vault") for _ in range(2))
    remove(carol, "post", post)
    report(carol, "post", reported)

    for outsider in (visitor, mona):
        assert outsider.results("moderation/log/") == []
    assert mona.ids("moderation/queue/") == []
    assert (
        "Berths"
        not in mona.page("/moderation/messages").text()
        + mona.page("/moderation/users/alice").text()
    )
    assert ada.ids("moderation/queue/") == [reported["id"]]
    assert alice.results("moderation/log/")[0]["section"] == "vault"


def test_losing_membership_stops_mail_that_waits(make, ada, alice, inbox):
    dave = Person.join("dave", email="dave@example.org", confirmed=True)
    make("vault", alice, dave, visibility="private")
    post = dave.submit(section="vault")
    Inbox.objects.mark_all_read(dave.user)
    alice.comment(post)
    assert dave.api("GET", "me/unread/")["notifications"] == 1

    ada.api("DELETE", "sections/vault/members/dave/")
    events.drain()

    assert (inbox.collect(), dave.api("GET", "me/unread/")["notifications"]) == ([], 0)


def test_people_ask_to_join_a_listed_one(vault, ada, bob, carol, visitor):
    bob.api("PUT", "sections/vault/request/", status=404)
    ada.api("PATCH", "sections/vault/", {"listed": True})
    assert visitor.results("sections/") == []

    assert "You have asked to join" in bob.send("/in/vault/choose", value="ask").text()
    [waiting] = carol.results("moderation/queue/")
    carol.api("POST", "moderation/queue/", {"items": [waiting["key"]], "action": "accept"})

    assert bob.api("GET", "sections/vault/")["admitted"]
    assert bob.results("me/notifications/")[0]["kind"] == "section"
    bob.api("DELETE", "sections/vault/members/bob/")
    bob.api("GET", "sections/vault/posts/", status=404)


def test_opening_asks_first_with_the_counts(vault, ada, alice, visitor):
    alice.comment(post := alice.submit(section="vault"))
    ada.api("PATCH", "site/", {"access": "members"})
    forms = {
        "/in/vault/settings": {"visibility": "public"},
        f"/moderation/posts/{post['id']}": {"section": "", "action": "edit"},
    }

    for path, fields in forms.items():
        assert "Posts: 1. Comments: 1." in ada.send(path, **fields).text()
    assert (
        "Open the site to everyone?" in ada.send("/moderation/site/access", access="public").text()
    )

    assert ada.api("GET", "sections/vault/")["visibility"] == "private"
    ada.send("/moderation/site/access", access="public", confirmed="1")
    ada.send("/in/vault/settings", visibility="public", confirmed="1")
    assert visitor.ids("posts/") == [post["id"]]


def test_a_site_for_members_shows_visitors_only_the_way_in(client, yolonews, tmp_path):
    village = Village()
    ids = village.ids | {"image": IMAGE, "image_hex": IMAGE.encode().hex()}
    client.get("/")
    village.people["ada"].api("PATCH", "site/", {"access": "members"})

    answered = {
        resolve(urlsplit(path).path).view_name
        for method, route, *_ in rows()
        if outcome(client, Person(), method, path := route.format(**ids), {}) != "401"
        # Other servers are told that there is nothing here.
        and not (
            route.startswith(("/ap/", "/.well-known/", "/nodeinfo"))
            and outcome(client, Person(), method, path, {}) == "404"
        )
    }

    assert answered - OPEN_TO_VISITORS == {
        "healthz",
        "avatar",
        "api:api_schema",
        "api:api_browser",
    }
    assert "Tide tables" in client.get(f"/timeline/{ids['feed']}/rss").text
    assert client.get("/login").status_code == client.get("/signup").status_code == 200
    with pytest.raises(CommandError, match="members only"):
        yolonews("export", tmp_path / "public.zip", "--public")
