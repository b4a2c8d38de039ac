import pytest
from selectolax.lexbor import LexborHTMLParser

from accounts import avatars
from tests.support.articles import Draft
from tests.support.origins import picture
from yolonews.core.background import events
from yolonews.core.text.links import proxy_path


def test_text_shows_an_image_only_through_the_proxy(alice, origin):
    url = origin.url + "/tide.png"

    post = alice.submit(text=f'![Tide]({url}#part) <img src="{url}">')

    sources = [image.attributes["src"] for image in LexborHTMLParser(post["html"]).css("img")]
    assert sources == [f"/img/{url.encode().hex()}/tide.png"]


def test_every_saved_text_registers_its_images_and_where_they_are(alice, ada, origin, redis):
    def text(name):
        return f"![]({origin.url}/{name})"

    post = alice.submit(text=text("post"))
    comment = alice.comment(post, text("comment"))
    alice.api("PATCH", f"posts/{post['id']}/", {"text": text("edited-post")})
    alice.api("PATCH", f"comments/{comment['id']}/", {"text": text("edited-comment")})
    alice.api("PATCH", "me/", {"about": text("profile") + text("post")})
    draft = Draft(alice, text=text("draft"))
    draft.edit(alice, text("paragraph"))
    ada.api("PATCH", "site/", {"about": text("about")})
    ada.api("POST", "site/banners/", {"text": text("banner")})

    images = ada.results("moderation/images/")
    assert [(image["url"].rpartition("/")[2], image["used_in"]) for image in images] == [
        ("banner", ["/"]),
        ("about", ["/about"]),
        ("paragraph", [f"/posts/{draft.id}"]),
        ("draft", [f"/posts/{draft.id}"]),
        ("profile", ["/users/alice"]),
        ("edited-comment", ["/comments/2"]),
        ("edited-post", ["/posts/1"]),
        ("comment", ["/comments/2"]),
        ("post", ["/users/alice", "/posts/1"]),
    ]
    assert redis.lrange("img/latest", 0, -1) == [image["url"] for image in images]
    assert redis.hkeys(f"img/{origin.url}/post") == ["created_at"]


def test_previews_refusals_and_code_register_nothing(alice, origin, look, redis):
    url = origin.serve("/a.png", picture())

    alice.api("POST", "preview/", {"text": f"![]({url})"})
    alice.send("/submit", title="Look", text=f"![]({url})", preview="1")
    alice.api("POST", "posts/", {"title": "", "text": f"![]({url})"}, status=400)
    alice.submit(text=f"`![]({url})` [a link]({url})")

    assert look(url).status_code == 404
    events.drain()
    assert (redis.keys("img/*"), origin.requests) == ([], [])


def test_an_address_that_names_no_image_gets_404(visitor, share, origin):
    url = share(origin.serve("/a.png", picture()))
    neighbours = ["latest", "cached", "cached_bytes", f"updated/{url}", f"uses/{url}"]

    for encoded in ["zz", "abc", "ff", *(name.encode().hex() for name in neighbours)]:
        assert visitor.browser.get(f"/img/{encoded}/a.png").status_code == 404


def test_the_latest_are_100_and_older_images_are_still_served(alice, origin, share, look, redis):
    oldest = share(origin.serve("/a.png", picture()))
    text = "".join(f"![]({origin.url}/{n})" for n in range(100))

    alice.submit(text=text)

    assert redis.llen("img/latest") == 100
    assert oldest not in redis.lrange("img/latest", 0, -1)
    assert look(oldest).content == picture()
    too_many = {"title": "More", "text": f"{text}![]({oldest})"}
    assert "at most 100 images" in alice.api("POST", "posts/", too_many, status=400)["detail"]


@pytest.fixture
def gravatar(alice, origin, monkeypatch):
    monkeypatch.setattr(avatars, "GRAVATAR", f"{origin.url}/avatar/")
    alice.set_email("alice@example.org")
    url = avatars.gravatar("alice@example.org")
    return origin.serve(url.removeprefix(origin.url), picture())


def test_a_gravatar_is_proxied_and_has_a_stand_in_until_it_is_fetched(visitor, gravatar, look):
    assert visitor.api("GET", "users/alice/")["avatar_url"].endswith(proxy_path(gravatar))
    assert visitor.page("/users/alice").css_first(".avatar").attributes["src"] == proxy_path(
        gravatar
    )
    assert look(gravatar)["Content-Type"] == "image/svg+xml"

    events.drain()

    assert look(gravatar).content == picture()


def test_a_blocked_gravatar_gives_way_to_the_stand_in(mona, gravatar, look):
    look(gravatar), events.drain()

    mona.api("POST", "moderation/images/block/", {"url": gravatar})

    assert look(gravatar)["Content-Type"] == "image/svg+xml"
