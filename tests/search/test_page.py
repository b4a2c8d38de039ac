from xml.etree import ElementTree

import feedparser
import pytest

from search import similar
from tests.support.searching import found, said


def test_the_page_lists_results_and_keeps_what_was_asked(alice, visitor):
    alice.submit("Tides & <b>waves</b>")

    page = visitor.page("/search?q=<b>waves&sort=date")

    assert "Tides & <b>waves</b>" in page.css_first("ol.posts").text()
    assert page.css_first("main [name=q]").attributes["value"] == "<b>waves"
    assert page.css_first("[name=sort] option[selected]").text() == "Newest"


def test_an_empty_page_says_what_to_do(visitor):
    assert "tag:rust" in visitor.page("/search").css_first(".empty").text()
    assert "Nothing matches" in visitor.page("/search?q=tides").text()


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        (f"q={'x' * 401}", "at most 400"),
        ("q=a&sort=best", "relevance, date"),
        ("q=a&cursor=x", "cursor"),
    ],
    ids=["length", "order", "cursor"],
)
def test_a_refusal_says_why(visitor, query, reason):
    page = visitor.page(f"/search?{query}", status=400)

    assert reason in page.css_first("[role=alert]").text()
    assert "Nothing matches" not in page.text()
    visitor.api("GET", f"search/?{query}", status=400)


def test_a_snippet_is_the_best_stretch_of_plain_text_with_its_matches_marked(alice, visitor):
    text = (
        f"A moon. {'Filler words. ' * 40}The **moons** pull `<script>` tides & more. {'End. ' * 60}"
    )
    remark = alice.comment(alice.submit("Moon & <i>tides</i>"), text)

    [comment] = visitor.results("search/comments/?q=moon+tid*")
    [post] = visitor.results("search/?q=moon")
    page = visitor.page("/search?q=moon+tid*&in=comments")

    assert (
        "The <mark>moons</mark> pull &lt;script&gt; <mark>tides</mark> &amp; more."
        in comment["snippet"]
    )
    assert (comment["snippet"][0], comment["snippet"][-1], len(comment["snippet"]) < 280) == (
        "…",
        "…",
        True,
    )
    assert post["snippet"] == "<mark>Moon</mark> &amp; &lt;i&gt;tides&lt;/i&gt;"
    assert [mark.text() for mark in page.css(".found mark")] == ["moons", "tides"]
    place = visitor.browser.get(page.css_first(".found .title").attributes["href"])
    assert place.url.endswith(f"#c{remark['id']}")


def test_a_match_without_spaces_is_marked(alice, visitor):
    alice.submit("京都の図書館について")

    assert visitor.results("search/?q=図書館")[0]["snippet"] == "京都の<mark>図書館</mark>について"


def test_mutes_hold_for_comments_spellings_and_similar_stories(alice, bob, carol):
    alice.comment(alice.submit("Harbour tide tables"), "Lighthouse")
    own = carol.submit("Harbour tide tables again")
    assert found("harbour")
    assert "Similar stories" in bob.page(own["path"]).text()

    bob.api("PUT", "me/mutes/user/alice/")

    assert (said("lighthouse"), said("lighthouse", bob)) == (["Lighthouse"], [])
    assert "Did you mean" not in bob.page("/search?q=lighthuose&in=comments").text()
    assert bob.ids("link/similar/?title=harbour+tides") == [own["id"]]
    assert "Similar stories" not in bob.page(own["path"]).text()


def test_the_forms_filters_narrow_the_search_and_its_feed(alice, bob, visitor):
    alice.submit("Tides one", tags=["sea", "moon"])
    bob.submit("Tides two", tags=["sea", "moon"])

    page = visitor.page("/search?q=tides&tag=sea,+moon&by=alice&domain=&after=2020-01-01&language=")
    feed = feedparser.parse(
        visitor.browser.get(page.css_first("main .feed").attributes["href"]).content
    )

    assert [title.text() for title in page.css(".posts .title")] == ["Tides one"]
    assert "open" in page.css_first("main details").attributes
    assert [entry.title for entry in feed.entries] == ["Tides one"]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("pakaging pyhton", "packaging python"),
        ("kpackaging -x tag:tools", "packaging -x tag:tools"),
        ("zebra", None),
    ],
)
def test_a_spelling_that_has_results_is_offered(alice, visitor, typed, offered):
    alice.submit("Python packaging", tags=["tools"])

    link = visitor.page(f"/search?q={typed}&by=alice").css_first(".empty a")

    if offered:
        assert link.text() == offered
        assert visitor.page(link.attributes["href"]).css(".posts .title")
    else:
        assert link.text() == "look in the comments"


def test_browsers_can_add_the_search(alice, visitor):
    alice.submit("Tides")
    path = visitor.page("/").css_first("link[rel=search]").attributes["href"]

    description = ElementTree.fromstring(visitor.browser.get(path).content)

    for url in description.findall("{*}Url"):
        address = url.get("template").replace("{searchTerms}", "tides")
        assert "Tides" in visitor.browser.get(address[address.index("/search") :]).text


def test_similar_stories_are_offered_to_writers_readers_and_moderators(alice, mona, visitor):
    first = alice.submit("How tides work", url="https://example.org/lunar-gravity")
    second, other = alice.submit("How the tides work"), alice.submit("Baking bread")

    assert visitor.ids("link/similar/?title=Lunar+gravity+and+tides")[0] == first["id"]
    assert [a.text() for a in visitor.page(second["path"]).css(".similar a")] == ["How tides work"]
    assert not visitor.page(other["path"]).css(".similar")

    path = f"/moderation/posts/{second['id']}/curate"
    [choice] = mona.page(path).css("[name=candidate]")
    mona.send(path, action="merge", candidate=choice.attributes["value"])
    assert found("tides") == ["How tides work"]
    assert not visitor.page(first["path"]).css(".similar")


def test_the_forms_filters_hold_alone_and_against_a_leading_or(alice, visitor):
    alice.submit("Marées", language="fr", tags=["sea"])
    alice.submit("Tides")

    for query, titles in (("language=fr", ["Marées"]), ("q=OR+tides&tag=sea", [])):
        assert [
            title.text() for title in visitor.page(f"/search?{query}").css(".posts .title")
        ] == titles


def test_a_phrases_snippet_shows_the_phrase(alice, visitor):
    alice.submit(
        text=f"The log was ahead of what we write. {'Filler. ' * 90}Then the write ahead log saved us."
    )

    assert "saved us" in visitor.results('search/?q="write ahead log"')[0]["snippet"]


def test_common_words_alone_make_no_story_similar(alice, visitor):
    for subject in ("sail", "swim", "row", "dive", "surf"):
        alice.submit(f"How to {subject}")
    for number in range(20):
        alice.submit(f"Story {number}")

    assert visitor.ids("link/similar/?title=How+to+bake+bread") == []
    assert visitor.ids("link/similar/?title=Where+we+swim") == [2]


def test_under_a_post_the_commonest_words_are_left_out(alice, visitor, monkeypatch):
    monkeypatch.setattr(similar, "SKIPPED_COUNT", 2)
    for subject in ("sail", "swim", "row"):
        alice.submit(f"How to {subject}")
    again, common = alice.submit("Sailing: how to"), alice.submit("How to")
    assert found("sail")

    assert [a.text() for a in visitor.page(again["path"]).css(".similar a")] == ["How to sail"]
    assert not visitor.page(common["path"]).css(".similar")
