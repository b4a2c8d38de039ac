import pytest

from tests.support.articles import Draft
from tests.support.moderating import logged
from tests.support.reading import refusal_on, texts


def submit(member, url, **options):
    return member.api("POST", "posts/", {"title": "Look", "url": url}, **options)


def test_a_ban_covers_subdomains_and_edits_but_not_earlier_posts(mona, bob, post):
    own = submit(bob, "https://notexample.org/")

    mona.api("PUT", "moderation/domains/WWW.Example.org/", {"reason": "Spam."})

    for url in ("example.org", "http://a.b.EXAMPLE.org:8080/x", "https://www.example.org./x"):
        assert submit(bob, url, status=403)["detail"].endswith("Reason: Spam.")
    bob.api("PATCH", f"posts/{own['id']}/", {"url": "https://example.org/x"}, status=403)
    assert submit(bob, "https://other.notexample.org/example.org")
    assert post["id"] in bob.ids("posts/")
    assert mona.results("moderation/domains/") == [{"domain": "example.org", "reason": "Spam."}]


def test_the_page_bans_by_a_pasted_link_and_lifts(mona, bob):
    page = mona.send("/moderation/domains", domain="https://example.org/offer", reason="Spam.")
    assert texts(page, ".rows a") == ["example.org"]

    page = mona.send("/moderation/domains", value="example.org")

    assert texts(page, ".rows li") == ["No domain is banned."]
    assert submit(bob, "https://example.org/")
    assert logged(bob) == [
        "mona banned the domain example.org: Spam.",
        "mona lifted the ban on the domain example.org",
    ]


def test_a_ban_needs_a_domain_and_a_reason(mona):
    page = mona.send("/moderation/domains", domain="org", reason="Spam.", status=400)

    assert refusal_on(page).endswith("isn't a domain. It should look like example.org.")
    assert "reason" in mona.api("PUT", "moderation/domains/example.org/", {}, status=400)["fields"]


@pytest.mark.parametrize(
    ("typed", "banned"),
    [
        ("*.casino.example", ["casino.example"]),
        (".loans.example", ["loans.example"]),
        ("c.example,d.example", ["c.example", "d.example"]),
        (" c.example, www.D.example; ", ["c.example", "d.example"]),
        ("https://c.example/a,b", ["c.example"]),
        ("*.zip", ["zip"]),
    ],
)
def test_a_ban_stops_what_was_meant(mona, bob, typed, banned):
    mona.send("/moderation/domains", domain=typed, reason="Spam.")

    assert [ban["domain"] for ban in mona.results("moderation/domains/")] == banned
    for domain in banned:
        bob.api("POST", "posts/", {"title": "A", "url": f"https://win.{domain}/"}, status=403)


@pytest.mark.parametrize("typed", ["cas*no.example", "a..example", "a.example, b", "casino.*"])
def test_a_ban_that_would_stop_nothing_is_refused(mona, typed):
    mona.send("/moderation/domains", domain=typed, reason="Spam.", status=400)

    assert logged(mona) == []


@pytest.mark.parametrize(
    "text",
    [
        "https://www.spam.example",
        "[a](//A.Spam.example./b)",
        "![](https://spam.example/a.png)",
        "<http://a@spam.example>",
        "[a](ftp://spam.example/)",
        "[a](https:spam.example)",
    ],
)
def test_a_ban_covers_links_in_any_text(mona, alice, post, text):
    draft = Draft(alice)
    mona.api("PUT", "moderation/domains/spam.example/", {"reason": "Spam."})

    for method, route, body in [
        ("POST", "posts/", {"title": "A", "text": text}),
        ("PATCH", f"posts/{post['id']}/", {"text": text}),
        ("POST", f"posts/{post['id']}/comments/", {"text": text}),
        ("POST", "boards/free/messages/", {"text": text}),
        ("PATCH", "me/", {"about": text}),
        ("POST", "news/", {"title": "A", "text": text}),
        ("POST", f"{draft.route}paragraphs/", {"text": text}),
        ("POST", f"{draft.route}links/", {"title": "A", "url": "spam.example", "lang": "en"}),
    ]:
        assert alice.api(method, route, body, status=403)["code"] == "banned_domain", route


def test_a_link_from_before_the_ban_does_not_stop_an_edit(mona, alice):
    draft = Draft(alice, text="https://spam.example/a\n\nSecond.")
    draft.add_link(url="https://spam.example/b")
    mona.api("PUT", "moderation/domains/spam.example/", {"reason": "Spam."})

    draft.edit(alice, "It is about `https://spam.example/c`.", 2)
    draft.edit(alice, "https://spam.example/c", 2, status=403)


def test_a_ban_covers_a_link_of_any_length(mona, alice):
    mona.api("PUT", "moderation/domains/spam.example/", {"reason": "Spam."})
    body = {"title": "Long", "text": f"[a](https://spam.example/#{'a' * 2100})"}

    assert alice.api("POST", "posts/", body, status=403)["code"] == "banned_domain"
