from io import StringIO

import pytest
from django.core.management import call_command

from posts.search.models import INDEX, Search
from tests.support.articles import Draft
from tests.support.damage import found_and_mended
from tests.support.polls import accept, propose
from tests.support.searching import found
from yolonews.core.background import events


def test_the_index_follows_an_edit(alice):
    post = alice.submit("Tides", text="Moon", tags=["sea"])
    events.drain()

    alice.api("PATCH", f"posts/{post['id']}/", {"title": "Winds", "text": "Sun", "tags": ["air"]})

    assert found("winds sun air") == ["Winds"]
    assert found("tides") == found("moon") == found("sea") == []


def test_a_deleted_post_is_gone_at_once_and_then_leaves_no_trace(alice, redis):
    post = alice.submit("Tides")
    events.drain()

    alice.api("DELETE", f"posts/{post['id']}/")

    assert alice.results("search/?q=tides") == []
    events.drain()
    assert redis.keys("search:*") == redis.keys("post.terms:*") == []


def test_it_follows_removal_restoration_and_correction(alice, mona):
    route = f"moderation/posts/{alice.submit('Tides')['id']}/"

    mona.api("POST", f"{route}remove/", {"reason": "Spam"})
    assert found("tides") == []
    mona.api("POST", f"{route}restore/", {"reason": "Not spam"})
    assert found("tides") == ["Tides"]
    mona.api("PATCH", route, {"title": "Waves", "reason": "Clearer"})
    assert (found("tides"), found("waves")) == ([], ["Waves"])


def test_articles_and_polls_are_found_once_published(alice, ada):
    draft, poll = Draft(alice, "Tides", "First.\n\nMoon."), propose(alice, "Tabs?")
    assert found("moon") == found("tabs") == []

    draft.publish(ada)
    accept(ada, poll)
    assert (found("moon"), found("tabs")) == (["Tides"], ["Tabs?"])

    draft.edit(ada, "Sun.", paragraph=2)
    assert (found("moon"), found("sun")) == ([], ["Tides"])


def test_a_slow_worker_does_not_bring_back_old_words(alice):
    post = alice.submit("Tides")
    read_earlier = Search.objects.entries([post["id"]])
    alice.api("PATCH", f"posts/{post['id']}/", {"title": "Winds"})
    events.drain()

    INDEX.many(read_earlier)

    assert (found("tides"), found("winds")) == ([], ["Winds"])


@pytest.mark.parametrize(
    ("damage", "key"),
    [
        ("DEL search:tide", "search:tide"),
        ("ZADD search:moon 5 1", "search:moon"),
        ("ZADD search:wind 5 1", "search:wind"),
        ("ZADD search:tide 5 99", "search:tide"),
        ("DEL post.terms:1", "post.terms:1"),
        ("SET post.terms:1 nonsense", "post.terms:1"),
        ("SET post.terms:99 tide|", "post.terms:99"),
    ],
)
def test_damage_is_found_and_mended(alice, redis, damage, key):
    alice.submit("Tides", text="Moon")
    events.drain()

    assert key in found_and_mended(redis, damage)

    assert (found("tide moon"), found("wind")) == (["Tides"], [])


def test_a_lost_event_is_made_up_for(alice, redis):
    edited, deleted = alice.submit("Tides"), alice.submit("Storms")
    events.drain()
    alice.api("PATCH", f"posts/{edited['id']}/", {"title": "Winds"})
    alice.api("DELETE", f"posts/{deleted['id']}/")

    assert found_and_mended(redis, "XTRIM events MAXLEN 0") == {"post.terms:1", "post.terms:2"}

    assert (found("tides"), found("winds"), redis.keys("search:storm")) == ([], ["Winds"], [])


def test_reindex_builds_it_anew(alice, redis, settings):
    settings.REDIS_TIMEOUT = settings.REDIS_TIMEOUT  # commands raise it; this puts it back after
    alice.submit("Tides")
    events.drain()
    redis.delete(*redis.keys("search:*"), "post.terms:1")
    assert found("tides") == []

    call_command("reindex", stdout=(output := StringIO()))

    assert output.getvalue() == "Rebuilt the search index.\n"
    assert found("tides") == ["Tides"]
