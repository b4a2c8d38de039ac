import pytest

from tests.support.reading import texts
from yolonews.core.text.links import canonical

SITE = "https://example.org"


def submit_again(person, url, status):
    return person.api("POST", "posts/", {"title": "Again", "url": url}, status=status)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (f"{SITE}/a", f"{SITE}/a#top"),
        (f"{SITE}/a", f"{SITE}/a.html"),
        (f"{SITE}/a/", f"{SITE}/a/index.php"),
        (f"{SITE}/a", f"{SITE}/a?ref=digest&utm_medium=feed"),
        (f"{SITE}/a?id=7", f"{SITE}/a?id=7&gad_source=1&gbraid=x"),
        (f"{SITE}/a", f"{SITE}/a?UTM_SOURCE=list&_hsenc=x&mkt_tok=y&srsltid=z&msclkid=w"),
        ("https://open.spotify.com/track/a", "https://open.spotify.com/track/a?si=1"),
        ("https://github.com/some/tool", "https://github.com/some/tool?ref=newsletter"),
        (f"{SITE}/a/", f"{SITE}/a/default.aspx"),
        (f"{SITE}/a", "http://WWW.Example.org/a/"),
        (f"{SITE}/a", f"{SITE}:443/a"),
        (f"{SITE}/a?x=1&y=2", f"{SITE}/a?y=2&x=1"),
        (f"{SITE}/~a", f"{SITE}/%7ea"),
        ("https://münchen.example/a", "https://xn--mnchen-3ya.example/a"),
        ("https://arxiv.org/abs/2402.01234", "https://arxiv.org/pdf/2402.01234v3.pdf"),
        ("https://www.youtube.com/watch?v=Zy_xW-vU123", "https://youtu.be/Zy_xW-vU123"),
    ],
)
def test_the_same_story_leads_to_its_discussion(alice, bob, first, second):
    post = alice.submit(url=first)

    error = submit_again(bob, second, 409)

    assert (error["code"], error["post_id"]) == ("duplicate_url", post["id"])


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (f"{SITE}/a?id=1", f"{SITE}/a?id=2"),
        (f"{SITE}/a", f"{SITE}/A"),
        (f"{SITE}/#/notes/1", f"{SITE}/#/notes/2"),
        (f"{SITE}/a", f"{SITE}:8443/a"),
        (f"{SITE}/a/b", f"{SITE}/a%2Fb"),
        (f"{SITE}/a?si=1", f"{SITE}/a?si=2"),
        (f"{SITE}/some/tool/-/raw/a.md?ref=main", f"{SITE}/some/tool/-/raw/a.md?ref=v2"),
        ("https://codeberg.org/a/b/raw/c?ref=main", "https://codeberg.org/a/b/raw/c?ref=v2"),
        (f"{SITE}/a?referee=1", f"{SITE}/a?referee=2"),
        ("https://youtu.be/Zy_xW-vU123", "https://youtu.be/zy_xW-vU123"),
    ],
)
def test_different_stories_are_both_taken(alice, first, second):
    alice.submit(url=first)

    submit_again(alice, second, 201)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        (f"{SITE}/a#setup", f"{SITE}/a#setup"),
        (f"{SITE}/a?size/64x64/as/png", f"{SITE}/a?size/64x64/as/png"),
        (f"{SITE}/x%2Fy?q=a%20b", f"{SITE}/x%2Fy?q=a%20b"),
        ("http://www.example.org/a/?utm_source=x", "http://www.example.org/a/?utm_source=x"),
        (f"{SITE}/that’s", f"{SITE}/that%E2%80%99s"),
        (f"  {SITE}/a\n", f"{SITE}/a"),
        ("example.org/a", f"{SITE}/a"),
        ("example.org:8443/a", f"{SITE}:8443/a"),
    ],
)
def test_a_link_is_stored_as_submitted(alice, typed, stored):
    assert alice.submit(url=typed)["url"] == stored
    assert alice.page("/").css_first(".title").attributes["href"] == stored


@pytest.mark.parametrize(
    "url",
    [
        "javascript:alert(1)",
        "java\nscript:alert(1)",
        "data:text/html,hi",
        "ftp://example.org/",
        "https://",
        "https://./",
        "two words",
        "word",
        "me@example.org",
        "https://name:secret@example.org/",
    ],
)
def test_what_is_no_web_address_is_refused(alice, url):
    assert list(submit_again(alice, url, 400)["fields"]) == ["url"]


def test_the_form_takes_a_duplicate_to_the_discussion(alice, bob):
    alice.submit("The first", url=SITE)

    assert texts(bob.send("/submit", title="Again", url=SITE), "h1") == ["The first"]


def test_a_duplicate_with_a_text_keeps_the_text_and_links_to_the_discussion(alice, bob):
    post = alice.submit(url=SITE)

    page = bob.send("/submit", title="Again", url=SITE, text="Long work", status=409)

    assert texts(page, "textarea") == ["Long work"]
    assert page.css_first("[role=alert] a").attributes["href"] == f"/posts/{post['id']}"


def test_a_story_can_come_back_once_its_key_has_expired(redis, alice, bob):
    old = alice.submit(url=SITE)
    redis.delete(f"url:{SITE}")

    new = submit_again(bob, SITE, 201)
    alice.api("DELETE", f"posts/{old['id']}/")

    assert submit_again(alice, SITE, 409)["post_id"] == new["id"]


def test_a_default_page_is_its_folder_in_any_case():
    assert canonical("https://example.org/News/Default.aspx") == canonical(
        "https://example.org/News/"
    )
