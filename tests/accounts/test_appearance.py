import pytest

from tests.support.reading import refusal_on

PAGE, ADMINS_PAGE = "/settings/appearance", "/moderation/site/look"
TEAL = ":root { --accent: teal; }"


def custom_sheets(page):
    addresses = [link.attributes["href"] for link in page.css("link[rel=stylesheet]")]
    return [address for address in addresses if not address.startswith("/static/")]


def served(person, path="/"):
    return [person.browser.get(address).text for address in custom_sheets(person.page(path))]


def theme_of(person, path="/"):
    return person.page(path).css_first("html").attributes.get("data-theme")


def test_a_theme_is_one_members_own_on_shared_pages_too(alice, bob, visitor):
    path = bob.submit()["path"]
    assert alice.api("GET", "me/appearance/") == {"theme": "auto", "css": ""}

    alice.send(PAGE, theme="dark")

    for where in ("/", path):
        assert [theme_of(person, where) for person in (alice, bob, visitor)] == ["dark", None, None]
    alice.api("PATCH", "me/appearance/", {"theme": "auto"})
    assert theme_of(alice) is None


def test_an_unknown_theme_is_refused(alice):
    alice.api("PATCH", "me/appearance/", {"theme": "sepia"}, status=400)
    assert "light" in refusal_on(alice.send(PAGE, theme="sepia", status=400))


def test_a_members_css_is_served_to_them_alone(alice, bob, visitor):
    alice.api("PATCH", "me/appearance/", {"css": TEAL})
    (address,) = custom_sheets(alice.page("/"))

    sheet = alice.browser.get(address)

    assert (sheet.text, sheet["Content-Type"]) == (TEAL, "text/css; charset=utf-8")
    assert sheet["Cache-Control"].startswith("private")
    assert served(bob) == served(visitor) == []
    assert bob.browser.get(address).text == visitor.browser.get(address).text == ""


def test_a_change_of_css_has_a_new_address_and_a_change_of_theme_keeps_the_css(alice):
    alice.send(PAGE, theme="auto", css="a { color: red; }")
    before = custom_sheets(alice.page("/"))

    alice.send(PAGE, theme="auto", css=TEAL)

    assert custom_sheets(alice.page("/")) != before
    assert alice.api("PATCH", "me/appearance/", {"theme": "light"})["css"] == TEAL


def test_the_sites_css_is_for_all_and_comes_before_a_members(ada, alice, mona, visitor):
    mona.api("PATCH", "site/", {"css": TEAL}, status=403)
    ada.send(ADMINS_PAGE, css=TEAL)
    alice.api("PATCH", "me/appearance/", {"css": "a { color: red; }"})

    assert served(visitor) == [TEAL]
    assert served(alice) == [TEAL, "a { color: red; }"]


def test_the_pages_that_edit_css_are_free_of_it_and_can_empty_it(ada):
    ada.api("PATCH", "site/", {"css": TEAL})
    ada.api("PATCH", "me/appearance/", {"css": TEAL})

    assert served(ada, PAGE) == served(ada, ADMINS_PAGE) == []
    ada.send(PAGE, theme="auto", css=" \r\n")
    ada.send(ADMINS_PAGE, css="")

    assert served(ada) == []


def test_an_admin_who_is_signed_out_can_still_reach_the_way_back(ada, visitor):
    ada.api("PATCH", "site/", {"css": "body { display: none; }"})

    assert served(visitor, "/login")
    assert served(visitor, ADMINS_PAGE) == served(visitor, PAGE) == []


@pytest.mark.parametrize(
    "css",
    [
        "@media (width < 40rem) { .byline { display: none } }",
        ".post { color: red; &:hover { color: blue } a:not(.b) { margin: 0 } }",
        "@layer a, b; @font-face { font-family: x; src: local(x) } :root { --empty:; }",
        "@keyframes spin { 50% { rotate: 1turn } }",
        'a::after { content: "</style> é 日本"; } /* note */',
    ],
)
def test_modern_css_is_served_as_typed(alice, css):
    alice.api("PATCH", "me/appearance/", {"css": css})

    assert served(alice) == [css]


@pytest.mark.parametrize(
    ("css", "reason"),
    [
        ("a { color: red }\nb { color red }", "Line 2"),
        ("a { color: red }\n}", "Line 2"),
        ("@media print {\n\n a { color red } }", "Line 3"),
        ("\na { content: 'open\n}", "Line 2"),
        ("--accent: teal;", "Line 1"),
        ("a{" * 3000, "nested"),
        ("a{}" * 20_000, "50,000"),
    ],
    ids=lambda text: text[:20],
)
def test_broken_css_is_refused_with_its_line_and_kept_in_the_form(alice, css, reason):
    page = alice.send(PAGE, theme="dark", css=css, status=400)

    assert reason in refusal_on(page)
    assert page.css_first("textarea").text() == css
    assert alice.api("GET", "me/appearance/") == {"theme": "auto", "css": ""}
