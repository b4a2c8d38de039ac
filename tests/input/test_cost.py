"""No field costs more than its length, and no page grows past its limit."""

import gc
import random
import time
from urllib.parse import quote

import pytest

from tests.support.articles import Draft
from tests.support.feeds import read_feed
from tests.support.moderating import report
from tests.support.reading import all_ids
from yolonews.core.background import events

SEED = 13
# Each of these has made some parser, pattern or normalization quadratic.
ATOMS = [
    "\u0301\u0316",
    "\uff9e\u0316",
    "&",
    "<",
    "\\",
    "/",
    ".",
    "a.",
    "-",
    " ",
    "a ",
    "%",
    "中",
    ",",
    "@a",
    "*",
]
SMALL, FACTOR = 6000, 10


def in_order(*steps):
    return lambda people, text: [step(people, text) for step in steps]


def api(method, route, field, who="alice", **others):
    return lambda people, text: people[who].request(method, route, others | {field: text})


def form(path, field, who="alice", **others):
    return lambda people, text: people[who].browser.post(path, others | {field: text})


def written_and_read(people, text):
    alice, answer = (
        people["alice"],
        people["alice"].request("POST", "posts/", {"title": "A", "text": text}),
    )
    if answer.status_code == 201:
        report(alice, "post", post := answer.json())
        events.drain()
        alice.page(post["path"])
        people["ada"].page("/moderation")
        people["ada"].api("POST", f"moderation/posts/{post['id']}/remove/")


def revised(people, text):
    alice = people["alice"]
    route = Draft(alice).route
    for version in (text, text[::-1]):
        alice.request("PATCH", route, {"text": version})


FIELDS = {
    "text": written_and_read,
    "article": revised,
    "title": api("POST", "posts/", "title"),
    "link": lambda people, text: api("POST", "posts/", "url", title="A")(people, f"https://{text}"),
    "tags": form("/submit", "tags", title="A"),
    "comment": api("POST", "posts/1/comments/", "text"),
    "message": api("POST", "boards/free/messages/", "text"),
    "poll": form("/polls/new", "answers", title="A"),
    "about": api("PATCH", "me/", "about"),
    "email": api("PATCH", "me/", "email"),
    "css": api("PATCH", "me/appearance/", "css"),
    "username": in_order(
        *(api("POST", route, "username", password="a" * 8) for route in ("users/", "auth/login/"))
    ),
    "reset": api("POST", "auth/password-reset/", "email"),
    "token": api("POST", "me/tokens/", "name"),
    "mute": in_order(
        *(form("/settings/mutes", "value", kind=kind) for kind in ("word", "tag", "domain"))
    ),
    "ban": form("/moderation/domains", "domain", "ada", reason="A"),
    "host": form("/moderation/hosts", "host", "ada", policy="allow"),
    "block list": form("/moderation/hosts/list", "csv", "ada"),
    "group": api("PATCH", "site/", "federation_group", "ada"),
    "mirror": in_order(
        lambda people, text: people["ada"].api("PATCH", "site/", {"federation": "listed"}),
        api("POST", "sections/", "mirror_of", "ada", name="sea", title="A"),
    ),
    "reason": api("POST", "reports/", "reason", kind="post", id=1),
    "search": lambda people, text: people["alice"].request("GET", f"search/?q={quote(text)}"),
}


def cost(act, people, text):
    """In this thread's processor time, which other work on the machine hardly changes."""
    gc.disable()
    try:
        started = time.thread_time()
        act(people, text)
        return time.thread_time() - started
    finally:
        gc.enable()


@pytest.mark.parametrize("field", FIELDS)
def test_ten_times_the_input_costs_about_ten_times_as_much(field, alice, ada, settings):
    # Lifted, since a limit would hide how the cost grows.
    settings.RENDER_BUDGET, settings.MAX_COMMENT_LENGTH = 60, settings.MAX_TEXT_LENGTH
    dice, people, act = (
        random.Random(f"{SEED} {field}"),
        {"alice": alice, "ada": ada},
        FIELDS[field],
    )
    alice.submit()
    mixes = ["".join(dice.sample(ATOMS, 2)) for _ in range(3)]

    def is_linear(unit):
        small, large = (
            cost(act, people, f"a{dice.random()}{unit * (size // len(unit))}")
            for size in (SMALL, SMALL * FACTOR)
        )
        # Quadratic would be a hundredfold. The constant stands for a request's fixed cost and noise.
        return large < 3 * FACTOR * small + 0.02

    assert [u for u in [*ATOMS[:3], *mixes] if not any(is_linear(u) for _ in range(3))] == []


def test_a_small_table_cannot_swell(alice):
    text = "|a" * 200 + "|\n" + "|-" * 200 + "|\n" + "x\n" * 200

    refusal = alice.api(
        "POST", f"posts/{alice.submit()['id']}/comments/", {"text": text}, status=400
    )

    assert "grows too large" in refusal["detail"]


def test_dense_code_loses_its_colours_and_not_its_place(alice):
    assert "<span" not in alice.submit(text="```json\n" + "[1,2,3,4,5,6],\n" * 500 + "```")["html"]


@pytest.fixture
def long_texts(alice, settings):
    settings.MAX_PAGE_SIZE = 50_000
    posts = [alice.submit(text=f"{n} " + "&" * 3000) for n in range(12)]
    return posts, [alice.comment(posts[0], post["text"]) for post in posts]


@pytest.mark.parametrize(
    "route", ["posts/?sort=top", "users/alice/posts/", "comments/", "posts/1/comments/"]
)
def test_a_list_of_long_texts_ends_early_and_loses_none(long_texts, alice, route):
    assert len(alice.request("GET", route).content) < 50_000
    assert len(set(all_ids(alice, route))) == 12


@pytest.mark.parametrize("path", ["/posts/1", "/comments", "/users/alice/comments"])
def test_a_page_of_long_comments_ends_early_and_loses_none(long_texts, visitor, path):
    seen = []
    while path:
        page = visitor.page(path)
        seen += (shown := [comment.id for comment in page.css(".comment")])
        assert len(shown) <= 2
        path = (more := page.css_first("a[rel=next]")) and more.attributes["href"]

    assert sorted(seen) == sorted(f"c{comment['id']}" for comment in long_texts[1])


def test_a_thread_that_is_slow_to_format_ends_early(alice, settings):
    post = alice.submit()
    comments = [alice.comment(post) for _ in range(3)]
    settings.PAGE_RENDER_BUDGET = -1

    assert len(alice.page(post["path"]).css(".comment")) == 1
    assert all_ids(alice, "posts/1/comments/") == [comment["id"] for comment in comments]


def test_a_feed_of_long_texts_keeps_every_post_but_not_every_word(long_texts, visitor):
    assert len(visitor.browser.get("/latest/rss").content) < 100_000
    assert len(read_feed("/latest/rss").entries) == 12
