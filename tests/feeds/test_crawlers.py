import re
from fnmatch import fnmatch
from urllib.robotparser import RobotFileParser
from xml.etree import ElementTree

from gateways.feeds import crawlers


def locations(person, path):
    document = ElementTree.fromstring(person.browser.get(path).content)
    return [
        place.text for place in document.iter("{http://www.sitemaps.org/schemas/sitemap/0.9}loc")
    ]


def open_graph(page):
    tags = [tag.attributes for tag in page.css("meta[property^='og:']")]
    return {tag["property"].removeprefix("og:"): tag["content"] for tag in tags}


def test_the_sitemaps_parts_list_every_listed_post(alice, visitor, settings, monkeypatch):
    monkeypatch.setattr(crawlers, "POSTS_PER_SITEMAP", 2)
    *kept, deleted = (alice.submit(title) for title in ("Q&A", "東京", "Third", "Deleted"))
    alice.api("DELETE", f"posts/{deleted['id']}/")

    parts = locations(visitor, "/sitemap.xml")

    assert len(parts) == 2
    assert {place for part in parts for place in locations(visitor, part)} == {
        settings.SITE_URL + path for path in ("/", *(post["path"] for post in kept))
    }
    visitor.page("/sitemap-2.xml", status=404)
    visitor.page("/sitemap-99999999999999.xml", status=404)


def test_an_empty_site_has_a_sitemap(visitor, settings):
    [part] = locations(visitor, "/sitemap.xml")

    assert locations(visitor, part) == [f"{settings.SITE_URL}/"]


def test_robots_may_read_posts_but_not_search_or_private_feeds(visitor, settings):
    response = visitor.browser.get("/robots.txt")
    robots = RobotFileParser()
    robots.parse(response.text.splitlines())

    assert response["Content-Type"].startswith("text/plain")
    assert robots.site_maps() == [f"{settings.SITE_URL}/sitemap.xml"]
    for path in ("/", "/posts/1/tides", "/rss", "/users/alice"):
        assert robots.can_fetch("any", path), path
    for path in ("/search?q=a", "/timeline/1-abc/rss", "/api/posts/"):
        assert not robots.can_fetch("any", path), path


def test_the_rule_for_reply_forms_matches_no_other_page(visitor):
    rules = re.findall("Disallow: (.*)", visitor.browser.get("/robots.txt").text)
    paths = ("/comments/2/reply", "/tags/reply", "/users/replyguy", "/posts/1/reply-all")

    # RFC 9309's wildcard, which Python's parser lacks.
    blocked = [p for p in paths if any(fnmatch(p, f"{rule}*") for rule in rules)]

    assert blocked == ["/comments/2/reply"]


def test_a_post_and_the_front_page_describe_themselves(alice, visitor, settings):
    post = alice.submit('"Tides" & <waves>', text='The *moon* & "sun".')

    assert open_graph(visitor.page(post["path"])) == {
        "type": "article",
        "site_name": "YOLONews",
        "url": settings.SITE_URL + post["path"],
        "title": post["title"],
        "description": 'The moon & "sun".',
        "image": f"{settings.SITE_URL}/posts/{post['id']}/-/card.png",
        "image:width": "1200",
        "image:height": "630",
    }
    assert open_graph(visitor.page("/"))["title"] == "YOLONews"
