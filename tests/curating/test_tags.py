from tests.support.reading import texts
from yolonews.core.background import events


def test_a_listed_site_offers_the_nearest_tag_and_takes_synonyms(ada, mona, alice):
    mona.api("PUT", "moderation/tags/redis/", {"synonyms": ["valkey"]})
    mona.api("PUT", "moderation/tags/announce/", {"staff_only": True})
    ada.api("PATCH", "site/", {"tag_policy": "listed"})

    miss = alice.api("POST", "posts/", {"title": "T", "tags": ["reddis"]}, status=400)
    alice.api("POST", "posts/", {"title": "T", "tags": ["announce"]}, status=400)

    assert "Did you mean “redis”?" in miss["detail"]
    assert texts(alice.page("/submit"), ".picker span") == ["redis"]
    assert alice.submit(text="x", tags=["valkey", "redis"])["tags"] == ["redis"]


def test_the_picker_sends_several_tags(ada, alice):
    for tag in "ab":
        ada.api("PUT", f"moderation/tags/{tag}/", {})
    ada.api("PATCH", "site/", {"tag_policy": "listed"})

    alice.send("/submit", title="Two", text="x", tags=["", "a", "b"])

    assert alice.results("posts/")[0]["tags"] == ["a", "b"]


def test_renaming_moves_posts_mutes_followers_and_addresses(mona, alice, bob, carol, visitor):
    posts = [alice.submit(f"Post {n}", text="x", tags=["securite"]) for n in range(30)]
    mona.api("POST", f"moderation/posts/{posts[0]['id']}/remove/")
    bob.api("PUT", "tags/securite/follow/")
    carol.api("PUT", "me/mutes/tag/securite/")

    mona.api("POST", "moderation/tags/securite/merge/", {"into": "security"})
    events.drain()
    mona.api("POST", f"moderation/posts/{posts[0]['id']}/restore/")

    assert visitor.results("tags/") == [{"tag": "security", "post_count": 30}]
    assert bob.results("me/tags/") == [{"tag": "security"}]
    assert carol.ids("posts/?sort=latest") == []
    assert visitor.browser.get("/tags/securite")["Location"] == "/tags/security"
    assert visitor.browser.get("/tags/securite/rss")["Location"] == "/tags/security/rss"


def test_followed_tags_and_several_tags_list_each_post_once(alice, bob):
    ids = [alice.submit(text="x", tags=tags)["id"] for tags in (["a"], ["a", "b"], ["c"], ["b"])]
    own = bob.submit(text="x", tags=["a"])["id"]
    for tag in "ab":
        bob.api("PUT", f"tags/{tag}/follow/")

    first = bob.api("GET", "feed/?limit=2")
    rest = bob.results(first["next"].partition("/api/")[2])

    expected = [own, ids[3], ids[1], ids[0]]
    assert [post["id"] for post in first["results"] + rest] == expected
    assert bob.ids("tags/a,b/posts/") == expected


def test_a_weight_sinks_a_subject(mona, alice):
    plain, sunk = alice.submit(text="x"), alice.submit(text="y", tags=["rant"])

    mona.api("PUT", "moderation/tags/rant/", {"rank_weight": -2})
    events.drain()

    assert alice.ids("posts/") == [plain["id"], sunk["id"]]


def test_an_article_obeys_the_tags_flags(mona, alice):
    mona.api("PUT", "moderation/tags/old/", {"retired": True})

    assert (
        "no longer"
        in alice.api("POST", "news/", {"title": "T", "tags": ["old"]}, status=400)["detail"]
    )
