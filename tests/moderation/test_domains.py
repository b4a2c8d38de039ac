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

    assert refusal_on(page).startswith("That isn't a domain.")
    assert "reason" in mona.api("PUT", "moderation/domains/example.org/", {}, status=400)["fields"]
