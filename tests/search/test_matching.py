import pytest

from tests.support.searching import found


def test_titles_text_tags_and_domains_are_searched(alice):
    alice.submit("Tides", url="https://www.oceans.example/moon", text="Gravity", tags=["physics"])
    alice.submit("Something else")

    for query in ("tides", "gravity", "physics", "oceans", "oceans.example", "tides gravity"):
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
