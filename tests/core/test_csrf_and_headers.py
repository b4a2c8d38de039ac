import pytest
from django.test import Client
from selectolax.lexbor import LexborHTMLParser

PAGES = ["/", "/posts/1", "/submit", "/settings", "/login", "/users/alice", "/nothing"]


@pytest.fixture
def browser(alice):
    """Alice's, with the checks that Django's test client leaves out."""
    client = Client(enforce_csrf_checks=True)
    client.cookies["auth"] = alice.token
    return client


def token_of(browser):
    page = LexborHTMLParser(browser.get("/submit").content)
    return page.css_first("[name=csrfmiddlewaretoken]").attributes["value"]


@pytest.mark.parametrize(
    "path",
    [
        "/submit",
        "/login",
        "/signup",
        "/logout",
        "/settings",
        "/posts/1/-/vote",
        "/posts/1/-/comment",
        "/posts/1/-/delete",
        "/users/bob/follow",
        "/dashboard/read",
    ],
)
def test_a_form_without_its_token_is_refused(browser, path):
    response = browser.post(path)

    assert response.status_code == 403
    assert "This form is out of date" in response.text


def test_a_form_with_its_token_is_taken_only_from_this_site(browser):
    fields = {"title": "A story", "csrfmiddlewaretoken": token_of(browser)}

    foreign = browser.post("/submit", fields, headers={"Origin": "https://elsewhere.example"})

    assert (foreign.status_code, browser.post("/submit", fields).status_code) == (403, 302)


def test_a_refused_form_gives_back_what_was_typed_except_passwords(browser):
    page = browser.post("/signup", {"username": "dave", "password": "top secret"}).text

    assert "dave</textarea>" in page
    assert "top secret" not in page


def test_the_api_takes_the_cookie_for_writes_only_with_the_token(browser):
    def submit(**headers):
        return browser.post("/api/posts/", {"title": "A"}, "application/json", headers=headers)

    assert browser.get("/api/me/").json()["username"] == "alice"
    assert submit().status_code == 403
    assert submit(**{"X-CSRFToken": token_of(browser)}).status_code == 201


@pytest.mark.parametrize("path", ["/logout", "/posts/1/-/vote", "/users/bob/follow"])
def test_following_a_link_changes_nothing(browser, path):
    response = browser.get(path)

    assert (response.status_code, response["Allow"]) == (405, "POST")


def test_a_visitor_who_only_reads_gets_no_cookie(alice, visitor):
    visitor.page("/"), visitor.page(alice.submit()["path"])

    assert not visitor.browser.cookies


@pytest.mark.parametrize("path", PAGES)
def test_every_page_has_a_strict_policy_and_keeps_to_it(alice, path):
    alice.comment(alice.submit(), "|a|\n|-:|\n|b|\n\n```python\nprint(1)\n```")

    response = alice.browser.get(path, follow=True)

    policy = response["Content-Security-Policy"]
    assert {"default-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))
    assert "unsafe" not in policy
    assert response["X-Content-Type-Options"] == "nosniff"
    assert "private" in response["Cache-Control"]
    inline = "style, [style], [onclick], script:not([src]):not([type*=json])"
    assert not LexborHTMLParser(response.content).css(inline)


def test_an_unknown_host_is_refused(visitor):
    assert visitor.browser.get("/", headers={"Host": "elsewhere.example"}).status_code == 400
