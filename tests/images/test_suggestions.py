from urllib.parse import quote

from yolonews.core import clock

SITE_NAME = b'<meta property="og:site_name" content="Coast (UK)">'
TITLES = [
    (b"<title>\n Tides &amp;\tmoons </title>", "", "Tides & moons"),
    (b'<title>Site</title><meta property="og:title" content="Tides">', "", "Tides"),
    (b'<meta property="og:title" content><title>Tides</title>', "", "Tides"),
    (b"<body><svg><title>An icon</title></svg>", "", ""),
    (b"<title>" + b"x" * 300 + b"</title>", "", "x" * 200),
    (b"<title>Tides</title>" + b" " * 1024**2, "", "Tides"),
    ("\ufeff<title>Marée</title>".encode(), "", "Marée"),
    ("<title>L’été</title>".encode("cp1252"), "iso-8859-1", "L’été"),
    ('<meta charset="shift_jis"><title>潮</title>'.encode("shift_jis"), "", "潮"),
    ("<title>Marée</title>".encode("cp1252"), "", "Marée"),
    ("<title>Marée</title>".encode("cp1252"), "utf-8", ""),
    *((b"<title>Tides</title>", charset, "Tides") for charset in ("hex", "unheard-of")),
    (b"<script>/*" + b"x" * 700_000 + b"*/</script><title>Tides</title>", "", "Tides"),
    (b"<head><div id=consent></div><title>Tides</title></head>", "", "Tides"),
    (b"<body><svg><title>Menu</title></svg><title>Tides</title>", "", "Tides"),
    (b'<meta property="og:title" content=" "><title>Tides</title>', "", "Tides"),
    (b'<meta name="og:title" content="Tides"><title>Home</title>', "", "Tides"),
    (b'<meta name="twitter:title" content="Tides">', "", "Tides"),
    (SITE_NAME + b"<title>Tides | Coast (UK)</title>", "", "Tides"),
    (SITE_NAME + "<title>Coast (UK) – Tides</title>".encode(), "", "Tides"),
    (SITE_NAME + b"<title>Coast (UK)</title>", "", "Coast (UK)"),
    (b"<title>Tides - a primer</title>", "", "Tides - a primer"),
    (b"<title>Just a moment...</title>", "", ""),
    (b"<title>Just a moment of calm</title>", "", "Just a moment of calm"),
    (b'<meta property="og:title" content="Ebb &amp;amp; flow&amp;#33;">', "", "Ebb & flow!"),
    (b"<title>?a=1&copy=2 &amp;not more</title>", "", "?a=1©=2 &not more"),
    ("<title>Marée</title>".encode("utf-16"), "", "Marée"),
    ("<title>潮①</title>".encode("cp932"), "Windows-31J", "潮①"),
    ('<meta charset="gb2312"><title>镕</title>'.encode("gbk"), "", "镕"),
    (b"<title>Tides</title>" + b"<div>" * 400_000, "", "Tides"),
    (b"\x89PNG\x00\x01", "", ""),
]


def title(member, url, **options):
    return member.api("POST", "link/title/", {"url": url}, **options).get("title")


def test_the_title_is_read_as_a_browser_would(alice, origin):
    def suggested(html, charset):
        content_type = f"text/html; charset={charset}" if charset else "text/html"
        return title(alice, origin.serve("/", html, Content_Type=content_type))

    for html, charset, expected in TITLES:
        assert suggested(html, charset) == expected, html[:100]


def test_a_page_that_cannot_be_had_has_no_title(alice, origin, settings):
    assert title(alice, origin.serve("/", b"<title>Not found</title>", 404)) == ""

    settings.FETCH_ALLOW = []
    assert title(alice, origin.serve("/", b"<title>Private</title>")) == ""
    assert len(origin.requests) == 1


def test_a_slow_origin_holds_only_one_thread(alice, bob, origin):
    quick, meanwhile = origin.serve("/quick", b"<title>Quick</title>"), []

    def slow(request):
        meanwhile.append(title(bob, quick))
        request.answer(b"<title>Slow</title>")

    assert title(alice, origin.serve("/slow", slow)) == "Slow"
    assert (meanwhile, title(bob, quick)) == ([""], "Quick")


def test_titles_are_for_members_within_a_rate(alice, visitor, origin, settings):
    settings.RATE_LIMITS, settings.TITLE_RATE = True, "1/day"
    url = origin.serve("/", b"<title>Tides</title>")

    title(visitor, url, status=401)
    title(alice, "not a link", status=400)
    title(alice, url)
    title(alice, url, status=429)

    assert len(origin.requests) == 1


def test_earlier_discussions_are_found_by_any_form_of_the_link(alice, bob, redis):
    with clock.at(clock.now() - 3 * clock.DAY):
        old = alice.submit(url="https://example.org/tides")
    redis.delete("url:https://example.org/tides")  # Redis keeps its own time
    alice.api("DELETE", f"posts/{alice.submit(url='https://example.org/tides')['id']}/")
    new = alice.submit(url="https://example.org/tides/")
    alice.submit(url="https://example.org/moons")

    found = bob.ids(f"link/discussions/?url={quote('www.example.org/tides?utm_source=x')}")

    assert found == [new["id"], old["id"]]
