"""Active, Best, hidden posts, saved comments, and what is shared of a page."""

from io import BytesIO

from PIL import Image

from tests.support.people import Person
from yolonews.core import caching, clock


def test_active_is_by_the_newest_comment(alice, bob):
    old, new, _ = (alice.submit(title) for title in ("Old", "New", "Quiet"))
    bob.comment(new)
    with clock.at(clock.now() + 5):
        bob.comment(old)

    assert bob.ids("posts/?sort=active") == [old["id"], new["id"]]
    assert b"<title>Old</title>" in bob.browser.get("/active/rss").content


def test_best_is_by_score_within_its_period(alice, bob, carol):
    with clock.at(clock.now() - 3 * clock.DAY):
        old = alice.submit("Old")
        bob.vote(old), carol.vote(old)
    plain, liked = alice.submit("Plain"), alice.submit("Liked")
    bob.vote(liked)

    assert bob.ids("posts/?sort=best&period=day") == [liked["id"], plain["id"]]
    assert bob.ids("posts/?sort=best&period=week") == [old["id"], liked["id"], plain["id"]]
    assert bob.page("/best/day").css_first("a.feed").attributes["href"] == "/best/day/rss"


def test_paging_through_top_while_votes_arrive_shows_each_post_once(alice, visitor):
    posts = [alice.submit(f"Story {n}") for n in range(12)]
    voters, seen, route = iter([Person.join(f"voter{n}") for n in range(9)]), [], "posts/?limit=4"

    while route:
        page = visitor.api("GET", route)
        seen += [post["id"] for post in page["results"]]
        for post in [post for post in posts if post["id"] not in seen][:1]:
            for _ in range(3):
                next(voters).vote(post)
        caching.clear_all()
        route = page["next"] and page["next"].partition("/api/")[2]

    assert sorted(seen) == [post["id"] for post in posts]


def test_a_hidden_post_leaves_only_that_members_lists(alice, bob, carol):
    post = alice.submit()

    bob.api("PUT", f"posts/{post['id']}/hidden/")

    assert bob.ids("posts/") == bob.ids("posts/?sort=latest") == []
    assert bob.ids("me/hidden/") == carol.ids("posts/") == [post["id"]]
    assert bob.results("me/mutes/") == []


def test_a_saved_comment_shows_no_text_once_it_is_deleted(alice, bob):
    comment = alice.comment(alice.submit(), "Regretted")
    bob.api("PUT", f"comments/{comment['id']}/saved/")
    assert "Regretted" in bob.page("/saved/comments").text()

    alice.api("DELETE", f"comments/{comment['id']}/")

    assert "Regretted" not in bob.page("/saved/comments").text()


def test_a_post_has_a_card_until_it_is_removed(alice, mona, visitor):
    post = alice.submit("Tides")
    path = f"/posts/{post['id']}/-/card.png"
    assert Image.open(BytesIO(content := visitor.browser.get(path).content)).size == (1200, 630)

    mona.api("POST", f"moderation/posts/{post['id']}/remove/", {"reason": "No."})

    assert visitor.browser.get(path).content != content


def test_the_manifests_icons_exist(visitor):
    icons = visitor.browser.get("/manifest.webmanifest").json()["icons"]

    sizes = [Image.open(BytesIO(visitor.browser.get(i["src"]).content)).size for i in icons]

    assert [f"{width}x{height}" for width, height in sizes] == [i["sizes"] for i in icons] != []
