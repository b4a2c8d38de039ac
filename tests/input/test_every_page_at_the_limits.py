"""Every GET route, on a site whose texts are all as long as they may be.

The limits are a tenth of the usual ones, and so is a page, which keeps the test quick.
"""

import random
import time
from pathlib import Path

import orjson
import pytest

from accounts.models import User
from tests.support import polls
from tests.support.articles import Draft
from tests.support.moderating import report
from tests.support.people import Person
from tests.support.round_trips import round_trips
from tests.support.village import IMAGE, Village
from tests.test_permissions import rows
from yolonews.core import caching
from yolonews.core.background import events
from yolonews.core.errors import Unavailable
from yolonews.core.http.middleware import request_limits
from yolonews.core.text import markup

COUNT = 110  # more than the longest page has
MAX_TRIPS = 40
MAX_EXPORT_TRIPS = 100  # it asks every feature
# In pages. What is read may be a whole window of texts, of which only the first are then shown.
MAX_SENT, MAX_READ = 5, 60
WORDS = ["tide", "*harbour*", "moon", "`salt`", "wave", "chart", "gull", "anchor", "\n\n"]


def words(length):
    return " ".join(random.choices(WORDS, k=length // 3))[:length]


@pytest.fixture
def village(settings):
    for name in ("MAX_TEXT_LENGTH", "MAX_COMMENT_LENGTH", "MAX_PAGE_SIZE"):
        setattr(settings, name, getattr(settings, name) // 10)
    settings.REPEATS_ALLOWED = 10**6
    random.seed(1)
    village = Village()
    alice, bob, carol, _, _, _, ada = village.people.values()
    text, comment = settings.MAX_TEXT_LENGTH, settings.MAX_COMMENT_LENGTH
    ada.api("PATCH", "site/filters/", {"hold_words": ["casino"]})
    for n in range(COUNT):
        title = words(settings.MAX_TITLE_LENGTH)
        post = alice.submit(title, text=words(text), url=f"https://example.org/{n}", tags=["sea"])
        carol.vote(post)
        report(carol, "post", post)
        for _ in range(3 * (n < 10)):
            alice.api("PATCH", f"posts/{post['id']}/", {"text": words(text)})
            report(carol, "post", post)
        bob.submit(title, text=f"casino {words(text - 7)}")
        for author in (alice, carol):
            made = author.comment({"id": village.ids["post"]}, words(comment))
        alice.api("PUT", f"comments/{made['id']}/saved/")
        carol.api(
            "POST",
            f"conversations/{village.ids['conversation']}/messages/",
            {"text": words(comment)},
        )
    for n in range(30):
        article = Draft(alice, words(settings.MAX_TITLE_LENGTH), words(text * 9 // 10))
        if n % 3:
            article.publish(ada) if n % 3 == 1 else article.submit()
        polls.propose(alice, words(settings.MAX_TITLE_LENGTH))
    events.drain()
    village.ids |= {"image": IMAGE, "image_hex": IMAGE.encode().hex()}
    return village


def test_no_route_sends_reads_or_asks_more_than_a_page_allows(village, redis, settings):
    paths = [path.format(**village.ids) for method, path, *_ in rows() if method == "GET"]
    paths += [
        "/newest.json",
        "/newest/page/2.json",
        "/s/1.json",
        "/t/sea.json",
        "/~alice/stories.json",
    ]
    paths += [
        "/search?q=tide",
        "/search?q=tide&in=comments",
        "/search/rss?q=tide",
        "/api/search/?q=tide",
    ]
    Person().page("/search?q=tide")  # which builds the index
    over = []

    for path in paths:
        wanted = path + ("&" if "?" in path else "?") + "limit=100"
        allowed = MAX_EXPORT_TRIPS if "export" in path else MAX_TRIPS
        for name in ("alice", "ada"):
            caching.clear_all()
            before = redis.info("stats")["total_net_output_bytes"]
            with round_trips() as trips:
                response = village.people[name].browser.get(wanted)
            read = redis.info("stats")["total_net_output_bytes"] - before
            sent = len(response.getvalue()) if "schema" not in path else 0
            pages = sent / settings.MAX_PAGE_SIZE, read / settings.MAX_PAGE_SIZE
            is_refused = (
                response.status_code >= 500 and "export" not in path and "/img/" not in path
            )
            if is_refused or pages[0] > MAX_SENT or pages[1] > MAX_READ or len(trips) > allowed:
                over.append(
                    f"{path} for {name}: {response.status_code}, {pages} pages, {len(trips)} trips"
                )

    assert not over, "\n".join(over)


def test_a_route_that_forgets_the_limit_is_stopped(settings):
    text = words(settings.MAX_TEXT_LENGTH)

    with pytest.raises(Unavailable, match="too much text"):
        request_limits(lambda request: [markup.render(text) for _ in range(COUNT)])(None)


def test_a_large_export_is_written_by_a_worker_and_given_once(alice, settings):
    posts = [alice.submit(text=words(2000))["id"] for _ in range(3)]
    settings.MAX_PAGE_SIZE = 3000

    assert alice.api("GET", "me/export/", status=503)["code"] == "export_pending"
    assert alice.browser.get("/settings/export")["Refresh"] == "3; url=/settings/export?waiting"
    events.drain()

    export = orjson.loads(alice.request("GET", "me/export/").getvalue())
    assert [post["id"] for post in export["posts"]] == posts
    assert export.keys() == User.objects.export(alice.user).keys()
    assert list(Path(settings.IMAGE_DIR).glob("exports/*")) == []


def test_a_request_that_was_slow_to_arrive_has_its_whole_budget(monkeypatch):
    def view(request):
        monkeypatch.setattr(time, "monotonic", lambda: 1e12)
        return markup.render("Hello *there*")

    assert "<em>" in request_limits(view)(None)
