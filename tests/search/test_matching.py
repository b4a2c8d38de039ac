from urllib.parse import urlencode

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from posts.models import Post
from tests.support.searching import found, said
from yolonews.core import clock


def test_titles_text_tags_and_domains_are_searched(alice):
    alice.submit("Tides", url="https://www.oceans.example/moon", text="Gravity", tags=["physics"])
    alice.submit("Something else")

    for query in (
        "tides",
        "gravity",
        "physics",
        "oceans",
        "oceans.example",
        "www.oceans.example",
        "tides gravity",
    ):
        assert found(query) == ["Tides"], query
    assert found("tides else") == found("") == []


def test_endings_case_and_accents_do_not_matter(alice):
    title = alice.submit("Running CAFÉS in Łódź, Straße 5")["title"]

    for query in ("runs", "cafe", "Cafe\u0301", "lodz", "STRASSE", "ｒｕｎ"):
        assert found(query) == [title], query


def test_names_with_signs_are_told_apart(alice):
    for title in ("Modern C++20", "Modern C#", "Modern C", "Modern .NET", "A safety net"):
        alice.submit(title)
    alice.submit("ASP.NET routes", url="https://example.org/")
    alice.submit("Hosted", url="https://example.net/")

    assert found("c++") == ["Modern C++20"]
    assert found("C#") == ["Modern C#"]
    assert found("c") == ["Modern C"]
    assert set(found(".NET")) == {"Modern .NET", "ASP.NET routes"}


@pytest.mark.parametrize(
    ("title", "queries"),
    [
        ("東京でRustのプログラミングを学ぶ", "東京 プログラミング 学 rust Rustの ﾌﾟﾛｸﾞﾗﾐﾝｸﾞ"),
        ("한국어를 배우기", "한국어"),
        ("Привет, мир", "ПРИВЕТ"),
        ("हिन्दी समाचार", "समाचार"),
    ],
)
def test_other_scripts_are_found_by_any_part(alice, title, queries):
    alice.submit(title)
    alice.submit("京都の天気")

    for query in (title, *queries.split()):
        assert found(query) == [title], query


def test_a_title_without_a_word_can_be_found(alice):
    for title in ("???", "🦀", "Words"):
        alice.submit(title)

    assert found("???") == found("??? by:alice", sort="date") == ["???"]
    assert found("🦀") == ["🦀"]


def test_filters_work_alone_together_and_with_words(alice, bob):
    alice.submit("Fast code", url="https://www.one.example/a", tags=["c++"])
    bob.submit("Fast cars", url="https://one.example/b", tags=["cars"])
    bob.submit("Slow code", url="https://bücher.example/", tags=["c++"])

    assert found("tag:C++") == found("tag:#c++") == ["Slow code", "Fast code"]
    assert found("fast BY:Bob") == found("by:@bob domain:one.example") == ["Fast cars"]
    assert found("code domain:https://www.one.example/") == ["Fast code"]
    assert found("domain:bücher.example") == ["Slow code"]
    assert found("fast by:nobody") == found("tag:cars tag:c++") == []


def test_odd_queries_find_nothing_and_break_nothing(alice):
    alice.submit("Tides")

    for query in ("*", '"', "|", "tag:", "\x01", "=", "x" * 400, " ".join(map(str, range(99)))):
        assert found(query) == [], query


# A text, its language, what finds it and what doesn't.
CASES = [
    ("Faster Wi-Fi on trains", "en", ["wifi", "wi-fi", "WI‑FI"], ["hifi"]),
    ("Wifi without self hosting", "en", ["wi-fi", "self-hosting"], ["hosting-self"]),
    ("We don’t need Node.js-based tools", "en", ["nodejs", "node.js", "node", "dont", "don't"], []),
    (
        "Compilation of MariaDB explained",
        "en",
        ["maria*", "compila*", '"mariadb explains"', "“of mariadb”", '"of maria" OR explained', "zebra OR yak OR mariadb"],
        ['"explained mariadb"', "explained -mariadb", 'explained -"of mariadb"', "-zebra", "mariadb or zebra"],
    ),
    ("11 notes on 3 kinds of Python", "en", ["python notes"], ["python 3.11"]),
    ("Python3.11 speedups", "en", ["python AND speedups", "python 3.11"], []),
    ("Python v3.11.2 is out", "en", ["python 3.11", "python 3", "3.11.2"], ["3.1", "3.12"]),
    ("Les chevaux de l'été", "fr", ["cheval", "ete", "l’été", "d'été"], []),
    ("Über verteilte Systeme", "de", ["System", "uber", "verteilten"], []),
    ("Новые библиотеки", "ru", ["библиотека", "новый"], []),
    ("पुरानी किताब", "hi", ["किताब"], ["कातिब"]),
    ("الكِتَاب الجَدِيد", "ar", ["الجديد"], []),
    ("京都の図書館", "ja", ["図書館", "館"], ["東京", "図書室"]),
]  # fmt: skip


@pytest.mark.parametrize(("text", "language", "finds", "misses"), CASES)
def test_posts_and_comments_are_found_in_their_language(alice, text, language, finds, misses):
    alice.submit(text, language=language)
    alice.comment(alice.submit("Another", language=language), text)
    alice.comment(alice.submit("In English"), "So that the site is mixed")

    assert [q for q in finds if not found(q) == said(q) == [text]] == []
    assert [q for q in misses if found(q) or said(q)] == []


def test_one_languages_stem_does_not_match_anothers_word(alice):
    alice.submit("A port")
    alice.submit("Porté", language="fr")

    assert found("porter") == ["Porté"]


def test_the_setting_chooses_the_stemmer_of_the_sites_language(alice, settings):
    alice.submit("Chevaux")
    assert found("cheval") == []

    settings.SEARCH_LANGUAGE = "french"

    assert found("cheval") == ["Chevaux"]


def test_subdomains_dates_languages_and_exclusions(alice):
    with clock.at(1_700_000_000):  # 2023-11-14
        alice.submit("Old", url="https://blog.one.example/", tags=["sea"])
    alice.submit("Neu", url="https://none.example/", language="de")

    assert found("domain:one.example") == found("before:2023-11-15") == ["Old"]
    assert found("after:2023-11-14 before:2024") == found("by:alice -language:de") == ["Old"]
    assert found("after:2023-12") == found("language:de") == found("by:alice -tag:sea") == ["Neu"]
    assert found("tag:sea OR language:de") == ["Neu", "Old"]
    assert found("before:2023-11-14") == found("domain:nothing") == found("after:2023-13") == []


def test_a_pasted_address_finds_its_discussions(alice):
    post = alice.submit("Tides", url="https://example.org/tides")
    alice.comment(post, "Good")
    alice.comment(
        alice.submit("Winds", url="https://example.org/winds"), "See https://example.org/tides"
    )

    assert (
        found("http://www.example.org/tides/?utm_source=x")
        == found("example.org/tides")
        == ["Tides"]
    )
    assert said("https://example.org/tides") == ["Good", "See https://example.org/tides"]


def test_a_thread_is_searched_with_its_duplicates(alice, mona):
    main, duplicate, other = (alice.submit(title) for title in ("One", "Two", "Three"))
    for post in (main, duplicate, other):
        alice.comment(post, f"Moon {post['title']}")
    mona.api("PUT", f"moderation/posts/{duplicate['id']}/merge/", {"into": main["id"]})

    assert said(f"moon thread:{main['id']}") == ["Moon Two", "Moon One"]
    assert said("moon thread:99") == said("moon thread:x") == []


@given(
    st.lists(
        st.sampled_from(
            [*'"-*:.#+ (\\', " OR ", "tag:", "after:", "http://", "a", "東", "9999", "é/"]
        ),
        max_size=9,
    )
)
@settings(
    max_examples=150, deadline=None, suppress_health_check=list(HealthCheck), derandomize=True
)
def test_no_input_is_an_error(alice, visitor, pieces):
    if not Post.objects.count():
        alice.comment(alice.submit("A c++ 東京"), "a é")
    query = urlencode({"q": "".join(pieces)})

    for kind in ("posts", "comments"):
        assert "being rebuilt" not in visitor.page(f"/search?{query}&in={kind}").text()


@pytest.mark.parametrize(
    ("language", "title", "query"),
    [
        ("en", "We shipped it 🚀 today", "🚀"),
        ("en", "We shipped it 🚀 today", '"it today"'),
        ("en", "Made in 🇳🇱, with ❤️", "🇳🇱 ❤"),
        ("de", "Neue Datenschutzerklärung", "Datenschutz"),
        ("de", "Neue Datenschutzerklärung", "Erklärungen"),
        ("de", "Neue Datenschutzerklärung", "Schutz"),
        ("fr", "Une église fermée", "fermer"),
        ("fr", "Une église fermée", "fermee"),
        ("en", "Python3 packaging woes", "python packaging"),
        ("en", "Why getElementById is slow", "elements"),
        ("en", "Why getElementById is slow", "getelementbyid"),
        ("zh", "如何学习数据库索引", "数据库学习"),
    ],
)
def test_a_word_is_found_in_the_forms_that_people_write(alice, language, title, query):
    alice.submit(title, language=language)

    assert found(query) == [title]


def test_but_not_in_what_only_looks_like_them(alice):
    for language, title in (
        ("en", "JavaScript in information systems"),
        ("zh", "如何学习数据库索引"),
    ):
        alice.submit(title, language=language)

    for query in ("java", "format", '"数据库学习"', "数据结构"):
        assert found(query) == [], query


def test_a_long_texts_snippet_is_from_round_the_match_and_gives_no_spoiler_away(alice):
    filler = "Nothing of note here.\n\n" * 2000
    alice.submit("Open", text=f"{filler}The zeppelin landed.\n\n{filler}")
    alice.submit("Hidden", text=f"::: spoiler\n{filler}The zeppelin burned.\n:::")

    snippets = {post["title"]: post["snippet"] for post in alice.results("search/?q=zeppelin")}

    assert "<mark>zeppelin</mark> landed" in snippets["Open"]
    assert "burned" not in snippets["Hidden"]


def test_searches_are_throttled_on_every_route(visitor, settings):
    settings.RATE_LIMITS, settings.SEARCH_RATE = True, "1/hour"
    assert visitor.browser.get("/search?q=a").status_code == 200

    for path in (
        "/search",
        "/search/rss",
        "/api/search/",
        "/api/search/comments/",
        "/api/search/hints/",
    ):
        assert visitor.browser.get(f"{path}?q=a").status_code == 429, path


def test_a_tag_with_a_dotted_capital_i_is_the_plain_one(alice):
    assert alice.submit(tags=["İzmir"])["tags"] == ["izmir"]
    assert alice.ids("tags/İzmir/posts/") == alice.ids("search/?q=tag:İZMİR") == [1]
