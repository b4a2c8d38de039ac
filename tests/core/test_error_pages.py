from contextlib import contextmanager

import pytest

from tests.support.reading import texts
from yolonews.core import clock, store


@contextmanager
def redis_away(settings, folder):
    real_url, settings.REDIS_URL = settings.REDIS_URL, f"unix://{folder}/absent.sock"
    store.client.cache_clear()
    try:
        yield
    finally:
        settings.REDIS_URL = real_url
        store.client.cache_clear()


@contextmanager
def redis_full(redis):
    limit = redis.config_get("maxmemory")["maxmemory"]
    redis.config_set("maxmemory", 1)
    try:
        yield
    finally:
        redis.config_set("maxmemory", limit)


@pytest.mark.parametrize("path", ["/nothing", "/posts/99", "/comments/99", "/users/nobody"])
def test_a_missing_page_keeps_the_layout_and_the_reader(alice, path):
    page = alice.page(path, status=404)

    assert texts(page, "h1") == ["Nothing here"]
    assert page.body.attributes["data-user"] == "alice"


def test_a_forbidden_page_says_why(alice, bob):
    page = bob.page(f"/posts/{alice.submit()['id']}/-/edit", status=403)

    assert texts(page, "h1") == ["Not allowed"]
    assert "Only its author can do that." in page.text()


def test_a_visitor_is_sent_to_sign_in_and_then_back(visitor):
    page = visitor.page("/submit?title=Hello")

    assert page.css_first("main [name=next]").attributes["value"] == "/submit?title=Hello"


def test_someone_signed_out_while_typing_gets_their_text_back(alice, visitor):
    page = visitor.send(f"/posts/{alice.submit()['id']}/-/comment", text="<Long> work", status=401)

    assert texts(page, "textarea") == ["<Long> work"]


def test_a_fault_is_a_page_that_gives_nothing_away(monkeypatch, visitor):
    def broken(*_, **__):
        raise RuntimeError("a private detail")

    monkeypatch.setattr(store, "pipelined", broken)
    visitor.browser.raise_request_exception = False

    page, answer = visitor.page("/", status=500), visitor.browser.get("/api/posts/")
    monkeypatch.undo()

    assert texts(page, "h1") == ["Something broke"]
    assert (answer.status_code, answer.json()["code"]) == (500, "server_error")
    assert "private detail" not in page.html + answer.text


def test_without_redis_every_entrance_says_when_to_come_back(settings, tmp_path, alice):
    with redis_away(settings, tmp_path):
        answers = [alice.browser.get(path) for path in ("/", "/api/posts/", "/healthz")]
        page = alice.send("/submit", title="Long work", status=503)
        alice.page("/nothing", status=404)

    assert {(answer.status_code, answer["Retry-After"]) for answer in answers} == {(503, "5")}
    assert (texts(page, "h1"), texts(page, "textarea")) == (["Back in a moment"], ["Long work"])


def test_a_full_redis_refuses_writes_and_still_serves_every_page(settings, redis, alice, bob):
    post = alice.submit(text="Long enough to be cached. " * 200)
    bob.comment(post)
    settings.RATE_LIMITS = True

    # On a new day, so that the visit would earn karma.
    with clock.at(clock.now() + clock.DAY), redis_full(redis):
        for path in ("/", "/timeline", "/dashboard", post["path"], "/users/bob/followers"):
            alice.page(path)
        assert alice.ids("feed/") == [post["id"]]
        assert bob.vote(post, status=503)["code"] == "unavailable"


@pytest.mark.parametrize("path", ["/latest", "/users/alice", "/board/writing", "/tags/%C3%A9"])
def test_a_stray_slash_leads_to_the_page(alice, path):
    response = alice.browser.get(f"{path}/?a=b")

    assert (response.status_code, response["Location"]) == (301, f"{path}?a=b")


@pytest.mark.parametrize("path", ["/nothing/", "//example.org/", "/api/posts/9/"])
def test_a_slash_leads_nowhere_else(visitor, path):
    assert visitor.browser.get("/", PATH_INFO=path).status_code == 404
