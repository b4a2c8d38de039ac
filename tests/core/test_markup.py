import re

import hypothesis
import nh3
import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from tests.support.articles import Draft
from tests.support.people import Person
from tests.support.reading import texts
from yolonews.core.text import markup
from yolonews.core.text.links import proxy_path
from yolonews.core.text.markup.writer import REL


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
        (
            "::: spoiler\nhttps://example.org/a[1]!b @alice\n:::",
            ["https://example.org/a%5B1%5D!b", "/users/Alice"],
        ),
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

    error = alice.api("POST", "posts/", {"title": "A", "text": "[Anything]"}, status=400)

    assert "too long to format" in error["fields"]["text"][0]


def test_a_short_text_cannot_swell_into_megabytes(alice):
    text = f"[a]: https://example.org/{'x' * 5000}\n\n" + "[a] " * 1000

    answer = alice.request("POST", f"posts/{alice.submit()['id']}/comments/", {"text": text})

    assert len(answer.content) < 25 * len(text)


@pytest.mark.parametrize("text", ["&nbsp;", "&#8203;", "[]()", "[a]: b", "# ", "**&#x2800;**"])
def test_a_comment_or_message_that_shows_nothing_is_refused(alice, text):
    route = f"posts/{alice.submit()['id']}/comments/"

    assert "text" in alice.api("POST", route, {"text": text}, status=400)["fields"]
    alice.api("POST", "boards/free/messages/", {"text": "&nbsp;[]()"}, status=400)
    alice.api("POST", route, {"text": "![](https://example.org/a.png)"})


def test_a_title_cannot_turn_its_own_letters_round(alice):
    assert alice.submit("Invoice \u202egnp.exe\u2066")["title"] == "Invoice gnp.exe"


def test_footnotes_lead_there_and_back_even_in_identical_comments(alice):
    post, text = alice.submit(), 'Said.[^a] Twice.[^a] `<li id="fn-1">` ^[a-z]\n\n[^a]: There.'
    for _ in range(2):
        alice.comment(post, text)

    page = alice.page(post["path"])

    ids = [node.attributes["id"] for node in page.css(".prose [id]")]
    assert len(set(ids)) == len(ids) == 4
    for prose in page.css(".comment .prose"):
        assert {a.attributes["href"][1:] for a in prose.css("a")} == {
            n.id for n in prose.css("[id]")
        }
        assert '<li id="fn-1"> ^[a-z]' in prose.text()


def test_tasks_are_checkboxes_that_cannot_be_changed(render):
    boxes = [
        box.attributes for box in render("- [x] done\n- [ ] to do").css("input[type=checkbox]")
    ]

    assert [("checked" in box, "disabled" in box) for box in boxes] == [(True, True), (False, True)]


def test_a_spoiler_is_closed_and_stays_out_of_the_pages_description(alice):
    post = alice.submit(text="Seen it.\n\n::: spoiler The <end>\nThey leave.\n:::")
    page = alice.page(post["path"])

    assert texts(page, ".prose details:not([open]) > summary") == ["The <end>"]
    assert page.css_first("meta[name=description]").attributes["content"] == "Seen it. The <end>"


def test_an_articles_spoiler_and_footnote_each_stay_one_paragraph(alice):
    parts = ["::: spoiler A\n\nOne.\n\nTwo.\n\n:::", "Said.[^1]", "[^1]: Here.\n\n    And here."]
    draft = Draft(alice, text="\n\n".join([*parts, "::: spoiler Left open"]))

    assert draft.texts == [*parts, "::: spoiler Left open\n:::"]
    assert "And here." in alice.page(draft.path).text()


@pytest.mark.parametrize(
    ("text", "strong"),
    [
        ("これは**「重要」**です", ["「重要」"]),
        ("**提示：**请看", ["提示："]),
        ("a**(b)**c", []),
        ("中 ** 文 **", []),
    ],
)
def test_emphasis_needs_no_space_beside_cjk_punctuation(render, text, strong):
    assert texts(render(text), "strong") == strong


def test_each_paragraph_takes_its_own_direction(render):
    assert texts(render("First.\n\nثم بالعربية.\n\n- שלום"), "[dir=auto]") == [
        "First.",
        "ثم بالعربية.",
        "שלום",
    ]
    assert not render("Only English.").css("[dir]")


def test_a_link_works_or_stays_text(render):
    html = render(
        "[a](gemini://example.org/a) gemini://example.org/b [c](steam://run) <foo:bar> [d](https://)"
    )

    assert links(html) == ["gemini://example.org/a", "gemini://example.org/b"]
    assert "[c](steam://run) <foo:bar> [d](https://)" in html.text()


@pytest.mark.parametrize("site", ["", "http://127.0.0.1:8000"])
def test_the_sites_own_address_for_an_image_is_not_proxied_again(render, site):
    path = proxy_path("https://example.org/a.png")

    assert render(f"![]({site}{path})").css_first("img").attributes["src"] == path


def test_a_footnote_that_nothing_refers_to_keeps_its_words(render):
    page = render("Tides[^used]\n\n[^spare]: Ebb\n\n[^used]: Flow")

    assert texts(page, "body > p") == ["Tides1", "Ebb"]
    assert texts(page, "li")[0].startswith("Flow")


PIECES = [
    *"*_`>#-+=.,!?'\"():1é—“<|~\\[]&\ufdd0\ufdd4「", "**", "__", " ", " ",
    "\n", "\n\n", "\n- ", "\n> ", "\n1. ", "\n# ", "\n    ", "word",
    "<b>", "<!--", "@al_ice", "https://example.org/a_b", "](", "![",
    "[^1]", "\n[^1]: ", "\n::: spoiler A\n", "\n:::\n", "\n|-|\n", "[ ] ",
]  # fmt: skip
typed = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
many = hypothesis.settings(
    max_examples=1500,
    deadline=None,
    derandomize=True,
    suppress_health_check=list(hypothesis.HealthCheck),
)


@given(typed)
@many
def test_a_sanitizer_finds_nothing_to_take_out_or_mend(text):
    html = markup.render_uncached(text, ["al_ice"])

    assert not re.search("[\ufdd0-\ufdd4]", html)
    assert nh3.clean(html, **markup.ALLOWED) == LexborHTMLParser(f"<body>{html}").body.inner_html


@given(typed.filter(lambda text: not re.search("[\ufdd0-\ufdd4]", text)))
@many
def test_code_is_shown_exactly_as_it_was_typed(text):
    html = markup.render_uncached(f"{'`' * 30}\n{text}\n{'`' * 30}", ["al_ice"])

    assert LexborHTMLParser(html).css_first("code").text() == f"{text}\n"


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("<div>\n*a*\n</div>", "&lt;div&gt;\n<em>a</em>\n&lt;/div&gt;"),
        ("~5 to ~9, ~~no~~, ~so~", "~5 to ~9, <s>no</s>, ~so~"),
        ("\\@alice", "@alice"),
        (
            "**http://a.example/_b_**",
            '<strong><a href="http://a.example/_b_">http://a.example/_b_</a></strong>',
        ),
    ],
)
def test_where_the_sites_markdown_differs_from_the_parsers(text, html):
    assert markup.render_uncached(text, ["alice"]).replace(REL, "") == f"<p>{html}</p>\n"
