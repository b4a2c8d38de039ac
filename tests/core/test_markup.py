import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.support.people import Person
from tests.support.reading import texts


@pytest.fixture
def render():
    author = Person.join("Alice")
    Person.join("_under_score_")
    post = author.submit()

    def rendered(text):
        comment = author.comment(post, text)
        assert comment["text"] == text
        return LexborHTMLParser(comment["html"])

    return rendered


def links(html):
    return [link.attributes.get("href") for link in html.css("a")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<https://example.org/Smith,_Jr.>", ["https://example.org/Smith,_Jr."]),
        ("https://example.org/Go_(game) is it", ["https://example.org/Go_(game)"]),
        ("(as in https://example.org/manual).", ["https://example.org/manual"]),
        ("at www.example.org, today", ["http://www.example.org"]),
        ("run setup.py or mail me@example.org", []),
        ("well said, @alice.", ["/users/Alice"]),
        ("and @_under_score_ too", ["/users/_under_score_"]),
        ("@nobody is here", []),
        ("https://example.org/?from=@alice", ["https://example.org/?from=@alice"]),
        ("[ask @alice](https://example.org/)", ["https://example.org/"]),
        ("`@alice`", []),
        ("[click](javascript:alert(1))", []),
        ("[click](JaVa&#83;cript:alert(1))", []),
        ("[click](data:text/html,hello)", []),
    ],
)
def test_what_becomes_a_link(render, text, expected):
    assert links(render(text)) == expected


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("`https://example.org/x%2Fy`", "https://example.org/x%2Fy"),
        ("```\nwrite to you@alice\n```", "write to you@alice"),
        ("a Map<Key> if x < y && z", "a Map<Key> if x < y && z"),
        ("<script>alert(1)</script>", "<script>alert(1)</script>"),
        ("<a href=x onclick=y>z</a>", "<a href=x onclick=y>z</a>"),
        ('```"><b>\n<i>\n```', "<i>"),
    ],
)
def test_what_is_shown_as_typed(render, text, shown):
    html = render(text)

    assert (html.text().strip(), links(html)) == (shown, [])


@pytest.mark.parametrize(
    ("text", "selector", "expected"),
    [
        ("*a* **b**", "em, strong", ["a", "b"]),
        ("> quoted", "blockquote", ["quoted"]),
        ("3. a\n4. b", "ol[start='3'] li", ["a", "b"]),
        ("|a|b|\n|-|-:|\n|1|2|", "td[align=right]", ["2"]),
        ("```python\ndef f(): ...\n```", "pre .k", ["def"]),
        ("```no-such-language\ndef f\n```", "pre", ["def f"]),
        ("[a](https://example.org/)", "a[rel~=nofollow][rel~=ugc]", ["a"]),
    ],
)
def test_markdown_is_formatted(render, text, selector, expected):
    assert texts(render(text), selector) == expected


def test_only_so_many_names_are_linked(settings, render):
    settings.MAX_MENTIONS = 1

    assert links(render("@alice @_under_score_")) == ["/users/Alice"]


def test_a_text_too_costly_to_format_is_refused(settings, alice):
    settings.RENDER_BUDGET = -1

    error = alice.api("POST", "posts/", {"title": "A", "text": "Anything"}, status=400)

    assert "too long to format" in error["fields"]["text"][0]


def test_a_short_text_cannot_swell_into_megabytes(alice):
    text = f"[a]: https://example.org/{'x' * 5000}\n\n" + "[a] " * 1000

    answer = alice.request("POST", f"posts/{alice.submit()['id']}/comments/", {"text": text})

    assert answer.status_code == 400, f"{len(answer.content):,} bytes came back"
