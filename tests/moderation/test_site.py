from base64 import b64encode

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.articles import Draft
from tests.support.moderating import logged, remove, restore
from tests.support.origins import picture, svg
from tests.support.reading import refusal_on, texts
from yolonews.core import caching


def set_logo(admin, content, **options):
    return admin.api("PUT", "site/logo/", {"logo": b64encode(content).decode()}, **options)


def add_banner(admin, text, **options):
    return admin.api("POST", "site/banners/", {"text": text}, **options)


def logo_on(page):
    return page.css_first(".brand img").attributes["src"]


def test_name_description_and_about_page_change_at_once(ada, mona, visitor):
    visitor.page("/")
    fields = {"name": "Tides & <Co>", "description": 'The "sea"', "about": "Be *kind*."}

    for _ in range(2):
        ada.send("/moderation/site", sign_up="open", **fields)

    home, about = visitor.page("/"), visitor.page("/about")
    assert texts(home, ".brand") == ["Tides & <Co>"]
    assert home.css_first("meta[name=description]").attributes["content"] == 'The "sea"'
    assert (texts(about, ".prose em"), texts(about, ".people .author")) == (
        ["kind"],
        ["ada", "mona"],
    )
    assert fields.items() <= visitor.api("GET", "site/").items()
    assert sorted(logged(visitor)) == [
        "ada changed the about page",
        "ada changed the site's description",
        "ada changed the site's name",
    ]


def test_a_refused_change_saves_nothing_and_keeps_what_was_typed(ada):
    page = ada.send("/moderation/site", name=" ", sign_up="open", about="Be kind.", status=400)

    assert refusal_on(page) == "The name can't be empty."
    assert texts(page, "#field-about") == ["Be kind."]
    assert (ada.api("GET", "site/")["about"], logged(ada)) == ("", [])


def test_moderators_change_no_settings(mona):
    mona.api("PATCH", "site/", {"name": "Mine"}, status=403)
    set_logo(mona, picture(), status=403), add_banner(mona, "Mine", status=403)

    assert "Site" not in texts(mona.page("/moderation"), ".tabs a")


def test_the_logo_is_kept_in_redis_under_a_name_that_changes_with_it(ada, visitor, redis):
    default = logo_on(visitor.page("/"))

    ada.send("/moderation/site/look", logo=SimpleUploadedFile("logo.gif", picture()))

    path = logo_on(visitor.page("/"))
    served = visitor.browser.get(path)
    assert path == f"/logo/{redis.get('logo')}"
    assert (served.content, served["Content-Type"]) == (picture(), "image/png")
    assert set_logo(ada, svg())["logo_path"] != path
    assert "sandbox" in visitor.browser.get(logo_on(visitor.page("/")))["Content-Security-Policy"]

    ada.send("/moderation/site/look", no_logo="1")
    assert logo_on(visitor.page("/")) == default
    visitor.page(path, status=404)


def test_a_logo_is_a_small_harmless_image(ada, settings):
    for content in (b"", b"<html>", svg("<script/>"), picture() + bytes(settings.MAX_LOGO_SIZE)):
        assert list(set_logo(ada, content, status=400)["fields"]) == ["logo"]

    assert "Base64" in ada.api("PUT", "site/logo/", {"logo": "é"}, status=400)["detail"]


def test_the_stylesheet_applies_everywhere_but_where_it_is_edited(ada, visitor):
    ada.api("PATCH", "site/", {"css": "body { display: none }"})

    link = visitor.page("/").css_first("link[href^='/site.css']")
    assert "display: none" in visitor.browser.get(link.attributes["href"]).text
    assert not ada.page("/moderation/site/look").css("link[href^='/site.css']")
    ada.api("PATCH", "site/", {"css": ""})
    assert not visitor.page("/").css("link[href^='/site.css']")


def test_banners_take_turns_until_they_are_removed(ada, visitor, redis):
    first, _ = add_banner(ada, "*One*"), add_banner(ada, "Two")
    assert redis.lrange("banners", 0, -1) == ["1", "2"]

    seen = set()
    for _ in range(60):
        caching.clear_all()  # visitors see one banner for as long as their page is cached
        seen.update(texts(visitor.page("/"), ".banner"))
        if len(seen) == 2:
            break
    assert seen == {"One", "Two"}

    ada.api("DELETE", f"site/banners/{first['id']}/")
    assert texts(visitor.page("/"), ".banner") == ["Two"]
    ada.send("/moderation/site/banners", value="2")
    assert texts(visitor.page("/"), ".banner") == []
    ada.api("DELETE", "site/banners/2/", status=404)


def test_banners_are_added_once_and_up_to_a_limit(ada, settings):
    settings.MAX_BANNERS = 1

    assert add_banner(ada, "One", Idempotency_Key="a") == add_banner(
        ada, "One", Idempotency_Key="a"
    )

    assert add_banner(ada, "Two", status=409)["code"] == "too_many_banners"


def test_the_headline_stands_above_the_list_and_not_in_it(mona, bob, visitor, post, redis):
    bob.submit("Moons"), visitor.page("/")

    mona.send("/moderation/posts/1", action="feature")

    assert redis.get("nodes/ppp") == "1"
    assert texts(visitor.page("/"), ".featured .title") == ["Tides"]
    assert texts(visitor.page("/"), ".posts .title") == ["Tides", "Moons"]
    (
        mona.api("PUT", "moderation/posts/2/headline/"),
        mona.api("DELETE", "moderation/posts/1/headline/"),
    )
    assert texts(visitor.page("/"), ".featured .title") == ["Moons"]
    mona.api("DELETE", "moderation/posts/2/headline/")
    assert texts(visitor.page("/"), ".featured") == []


def test_only_a_standing_post_is_the_headline(mona, alice, visitor, post):
    mona.api("PUT", f"moderation/posts/{Draft(alice).id}/headline/", status=404)
    mona.api("PUT", "moderation/posts/1/headline/")

    remove(mona, "post", post)
    assert texts(visitor.page("/"), ".featured") == []

    restore(mona, "post", post)
    assert texts(visitor.page("/"), ".featured .title") == ["Tides"]
