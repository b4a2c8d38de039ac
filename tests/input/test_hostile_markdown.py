import pytest
from selectolax.lexbor import LexborHTMLParser

from yolonews.core.text import markup
from yolonews.core.text.validation import Unacceptable

SIZE = 200_000


def filled(unit, before="", after=""):
    return before + unit * ((SIZE - len(before + after)) // len(unit)) + after


def nested(opening, closing):
    count = (SIZE - 1) // len(opening + closing)
    return f"{opening * count}a{closing * count}"


HOSTILE = {
    "brackets": filled("["),
    "nested links": nested("[", "](b)"),
    "nested images": nested("![", "](//example.org/a)"),
    "unclosed links": filled("[a](<b"),
    "unclosed titles": filled('[a](b "'),
    "stars": filled("*"),
    "unmatched emphasis": filled("*a_ "),
    "nested emphasis": nested("*a **a ", " a** a*"),
    "backticks": "".join("a" + "`" * n for n in range(1, 630)),
    "quotes": filled(">"),
    "lazy quote": filled("a\n", "> " * 19),
    "lists": filled("- "),
    "stairs": "".join(f"{' ' * 2 * n}- a\n" for n in range(440)),
    "wide table": "|a" * 1000 + "\n" + "|-" * 1000 + "\n" + "a\n" * 97_000,
    "definitions": filled("[a]: b\n"),
    "unclosed definition": filled("a\n", '[a]: b "'),
    "addresses": filled("www.a.org "),
    "joined addresses": filled("www.a.org,"),
    "one address": filled("a.", "www."),
    "schemes": filled("a://"),
    "parentheses": filled("(", "http://example.org/"),
    "mentions": filled("@a "),
    "entities": filled("&#"),
    "tags": filled("<script>"),
    "spaces": filled(" ", "a", "b"),
    "code": filled("```c\n" + ("a " * 249 + "\n") * 19 + "```\n"),
}


@pytest.mark.parametrize("text", HOSTILE.values(), ids=HOSTILE)
def test_it_is_refused_or_gives_plain_html_of_a_bounded_size(settings, text):
    settings.RENDER_BUDGET = 0.05

    try:
        markup.inspect(text)
    except Unacceptable as refusal:
        outcome = str(refusal)
        assert "too long to format" in outcome
    else:
        settings.RENDER_BUDGET = 60
        html = markup.render_uncached(text)
        assert len(html) < 40 * SIZE
        assert not LexborHTMLParser(html).css("script")


def test_a_stored_text_that_has_become_too_costly_is_shown_as_typed(settings):
    settings.RENDER_BUDGET = -1

    html = LexborHTMLParser(markup.render_uncached(HOSTILE["tags"]))

    assert html.css_first("pre").text() == HOSTILE["tags"]


def test_links_are_found_word_by_word_but_not_in_an_endless_word():
    text = f"See www.example.org/a, (www.example.net) and www.example.com/{'a' * 5000}."

    html = LexborHTMLParser(markup.render_uncached(text))

    assert [link.text() for link in html.css("a")] == ["www.example.org/a", "www.example.net"]
    assert html.text().strip() == text


@pytest.mark.parametrize(
    ("gap", "highlighted"),
    [("\n\n", True), ("\n" * 9000, False), ("a" * 501, False)],
    ids=["plain", "blank lines", "long line"],
)
def test_code_that_could_stall_a_lexer_is_not_highlighted(gap, highlighted):
    html = LexborHTMLParser(markup.render_uncached(f"```c\nint {gap};\n```"))

    assert bool(html.css("pre span")) is highlighted
    assert html.text().strip() == f"int {gap};"
