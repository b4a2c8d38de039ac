import pytest

from tests.support.reading import refusal_on, texts


def test_a_link_is_listed_with_its_authors_upvote(alice, visitor):
    post = alice.submit("R&D at AT&T", url="example.org/one", tags=["c++", "merkle-trees"])

    assert (post["score"], post["my_vote"], post["url"]) == (1, 1, "https://example.org/one")
    assert visitor.ids("posts/?sort=top") == visitor.ids("tags/c++/posts/") == [post["id"]]
    assert visitor.page("/").css_first(".title").text() == "R&D at AT&T"


@pytest.mark.parametrize(
    ("fields", "kind", "html"),
    [
        ({"url": "https://example.org/"}, "link", ""),
        ({"text": "*Hi*"}, "diary", "<p><em>Hi</em></p>"),
        ({"url": "https://example.org/", "text": "Hi"}, "link", "<p>Hi</p>"),
    ],
)
def test_a_post_is_a_link_a_text_or_both(alice, fields, kind, html):
    post = alice.api("POST", "posts/", {"title": "A story", **fields}, status=201)

    assert (post["kind"], post["html"].strip(), post["url"]) == (kind, html, fields.get("url"))


def test_the_form_leads_to_the_new_post(alice):
    page = alice.send("/submit", title="A story", text="One\r\ntwo", tags="Redis, #lua redis")

    assert (texts(page, "h1"), texts(page, ".tag")) == (["A story"], ["redis", "lua"])
    assert alice.results("posts/")[0]["text"] == "One\ntwo"


def test_a_preview_saves_nothing(alice):
    page = alice.send("/submit", title="A story", text="*Hi*", preview="1")

    assert (texts(page, ".preview em"), alice.ids("posts/")) == (["Hi"], [])


@pytest.mark.parametrize(
    "title", ["It’s <i>no</i> tag &amp;", "Işık 大阪 🎉", "50% \"off\" & 'on'", "🎉", "a" * 200]
)
def test_a_title_is_shown_as_typed(alice, title):
    post = alice.submit(title)

    assert post["title"] == title
    assert texts(alice.page("/"), ".title") == texts(alice.page(post["path"]), "h1") == [title]


@pytest.mark.parametrize(
    ("field", "value", "told"),
    [
        ("title", "", "empty"),
        ("title", "   ", "empty"),
        ("title", "\u2060\u3164\u2800", "empty"),
        ("title", "a" * 201, "200"),
        ("text", "a" * 200_001, "200,000"),
        ("url", "https://example.org/" + "a" * 2029, "2,048"),
        ("tags", [f"t{n}" for n in range(13)], "12"),
        ("tags", ["a" * 33], "32"),
        ("tags", ["a/b"], "a/b"),
        ("tags", [".."], ".."),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_value_outside_its_rule_is_told_the_rule(alice, field, value, told):
    error = alice.api("POST", "posts/", {"title": "A story", field: value}, status=400)

    assert told in error["fields"][field][0]


def test_a_refused_form_keeps_what_was_typed(alice):
    page = alice.send("/submit", title='"Mine"', url="two words", text="</textarea>", status=400)

    assert "isn't a web address" in refusal_on(page)
    assert page.css_first("[name=title]").attributes["value"] == '"Mine"'
    assert texts(page, "textarea") == ["</textarea>"]


@pytest.mark.parametrize("tag", ["c++", "c#", ".net", "हिन्दी"])
def test_a_tags_link_leads_to_its_posts(alice, tag):
    alice.submit(tags=[tag])

    link = alice.page("/").css_first(".tag").attributes["href"]

    assert texts(alice.page(link), ".title") == ["A story"]


def test_a_second_post_is_refused_with_the_time_left(redis, settings, alice, bob):
    settings.SUBMIT_INTERVAL = 900
    alice.submit()
    redis.expire(f"user:{alice.id}:submitted_recently", 620)

    refused = alice.request("POST", "posts/", {"title": "Another"})

    assert (refused.status_code, refused.json()["code"]) == (429, "submitted_recently")
    assert 560 < int(refused["Retry-After"]) <= 620
    assert "10 minutes" in refusal_on(alice.send("/submit", title="Another", status=429))
    bob.submit()
    redis.delete(f"user:{alice.id}:submitted_recently")
    alice.submit()


def test_a_refused_post_does_not_start_the_clock(settings, alice, bob):
    settings.SUBMIT_INTERVAL = 900
    taken = bob.submit(url="https://example.org/")["url"]

    alice.api("POST", "posts/", {"title": ""}, status=400)
    alice.api("POST", "posts/", {"title": "Again", "url": taken}, status=409)

    alice.submit()


def test_a_retry_gets_the_first_post_and_another_users_key_is_their_own(settings, alice, bob):
    settings.SUBMIT_INTERVAL = 900

    first, retried, his = (
        person.api("POST", "posts/", {"title": "A"}, status=201, **{"Idempotency-Key": "k"})
        for person in (alice, alice, bob)
    )

    assert (retried, his["author"]) == (first, "bob")


@pytest.mark.parametrize("path", ["/posts/1", "/posts/1/", "/posts/1/an-older-title"])
def test_a_posts_other_addresses_lead_to_its_own(alice, path):
    alice.submit("Ça va, Redis?")

    assert alice.browser.get(path)["Location"] == "/posts/1/ca-va-redis"
