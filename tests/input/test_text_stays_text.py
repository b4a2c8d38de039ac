"""Whatever is typed leaves pages, feeds, the board's files, headers and keys in the same shape."""

from html import unescape
from urllib.parse import quote
from xml.etree import ElementTree

from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from accounts.models import Role
from tests.support import polls
from tests.support.articles import Draft
from tests.support.people import Person
from tests.support.village import rewinder
from yolonews.core.store import keyspace

# Each would break out of somewhere, and then be found by its `zz`.
ESCAPES = [
    *("<zz>", '"><zz>', "'><zz>", '" zz="', "' zz='", "</title><zz>", "</textarea><zz>"),
    *("</script><zz>", "]]><zz>", "<!--", "&lt;zz&gt;", "&#9;", "&#10;", "&#0;", "&#xFFFF;"),
    *("&#8;", "\r\nzz: 1", "\tzz", "\n", "\x00", "\x08", "\x85", "\u2028", "\uffff", "{{ 7 }}"),
    *("[a](javascript:zz)", "[a](/ '\"><zz>')", '![" zz="](//example.org/a)', "`", ":", "*", "/"),
    *("%s", "{0}"),
]
texts = st.lists(st.sampled_from(ESCAPES) | st.text(max_size=4), min_size=1, max_size=8).map(
    "".join
)
PAGES = (
    *("/", "/comments", "/users/alice", "/settings", "/board", "/polls/4", "/modlog", "/about"),
    *(
        "/posts/1",
        "/posts/1/-/edit",
        "/comments/2/edit",
        "/newsroom/3",
        "/posts/3",
        "/moderation/users/bob",
    ),
)


def write_everywhere(alice, typed):
    text = typed.replace("\x00", "")  # the API refuses it, and forms don't
    url = f"https://example.org/{text}"
    post = alice.submit(text, text=text, url=url)
    alice.send("/posts/1/-/comment", text=typed)
    (draft := Draft(alice, text, text)).add_link(title=text, url=url)
    draft.publish(alice)
    polls.propose(alice, text, (text, "No"))
    alice.api("PATCH", "me/", {"about": text})
    alice.api("PATCH", "site/", {"description": text, "about": text})
    alice.api("PUT", "moderation/users/bob/block/", {"days": 1, "reason": text})
    headers = {"User-Agent": text, "Idempotency-Key": text}
    alice.api("POST", "boards/free/messages/", {"text": text}, **headers)
    alice.api("PUT", "moderation/hosts/far.example/", {"policy": "block", "reason": text})
    # These may be refused.
    alice.request("PATCH", "posts/1/", {"tags": [text]})
    alice.request("PUT", f"me/mutes/word/{quote(text)}/")
    return post


def assert_harmless(html):
    page = LexborHTMLParser(html)
    assert not page.css("zz, [zz], [href^=javascript]")
    return page


def fetch(person, path):
    response = person.browser.get(path, follow=True)
    assert response.status_code == 200, path
    assert not any("\n" in value or "\r" in value for value in response.headers.values())
    return response.content


def test_text_stays_text(redis, bob):
    alice = Person.join("alice", role=Role.ADMIN)
    rewind = rewinder(redis)

    @settings(
        max_examples=8, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
    )
    @example("".join(ESCAPES[:15]))
    @example("".join(ESCAPES[15:]))
    @given(texts)
    def check(text):
        rewind()
        post = write_everywhere(alice, text := f"a {text} b")

        asked = ("/search?q=", "/board?reply=", "/moderation/hosts?q=")
        for path in (*PAGES, *(start + quote(text) for start in asked)):
            assert assert_harmless(fetch(alice, path)).css_first("body > footer"), path
        assert post["title"] in assert_harmless(fetch(alice, "/posts/1")).css_first("h1").text()

        for path in (
            "/domains/example.org/rss",
            "/domains/example.org/atom",
            "/posts/1/-/rss",
            "/posts/1/-/atom",
        ):
            feed = ElementTree.fromstring(fetch(alice, path))
            (entry,) = feed.findall(".//item") + feed.findall("{*}entry")
            assert_harmless(entry.findtext("description") or entry.findtext("{*}summary"))
            assert "posts" in path or entry.findtext("{*}title") == post["title"]

        (row,) = fetch(alice, "/board/index.tsv").decode().splitlines()
        _, _, agent, login, message = row.split("\t")
        (entry,) = ElementTree.fromstring(fetch(alice, "/board/index.xml"))
        assert [part.text or "" for part in entry] == [unescape(agent), message, login]
        assert_harmless(agent)
        assert_harmless(message)

        for response in (
            alice.browser.post("/dashboard/read", {"next": f"/{text}"}),
            alice.browser.get("/links/1"),
        ):
            assert response.status_code == 302
            assert response["Location"].isascii()
            assert response["Location"].isprintable()

        for key in redis.scan_iter(count=10_000):
            declared = keyspace.identify(key)
            assert declared, key
            assert redis.type(key) == declared[0].key.type.replace("sorted set", "zset"), key

    check()
