import shutil
from io import StringIO

import pytest
from django.conf import settings
from django.core.management import call_command

from search import index, indexer
from tests.support.articles import Draft
from tests.support.people import PASSWORD
from tests.support.polls import accept, propose
from tests.support.searching import found, said
from yolonews.core import locks, store
from yolonews.core.background import events


def test_the_index_follows_an_edit(alice):
    post = alice.submit("Tides", text="Moon", tags=["sea"])
    assert found("tides") == ["Tides"]

    alice.api("PATCH", f"posts/{post['id']}/", {"title": "Winds", "text": "Sun", "tags": ["air"]})

    assert found("winds sun air") == ["Winds"]
    assert found("tides") == found("moon") == found("sea") == []


def test_a_deleted_post_is_gone_before_the_index_knows(alice):
    post = alice.submit("Tides")
    remark = alice.comment(post, "Spring tides")
    assert (found("tides"), said("tides")) == (["Tides"], ["Spring tides"])

    with locks.wait_for(indexer.LOCK):
        alice.api("DELETE", f"comments/{remark['id']}/")
        alice.api("DELETE", f"posts/{post['id']}/")

        assert found("tides") == said("tides") == []
        assert alice.api("GET", "search/hints/?q=tidez")["spelling"] == ""
        assert alice.results("link/similar/?title=Tides") == []


def test_comments_follow_their_own_changes_and_their_posts(alice, bob, mona):
    post = alice.submit("Tides", tags=["sea"])
    remark = bob.comment(post, "Moon")
    assert said("moon tag:sea") == ["Moon"]

    bob.api("PATCH", f"comments/{remark['id']}/", {"text": "Sun"})
    alice.api("PATCH", f"posts/{post['id']}/", {"tags": ["sky"]})
    assert (said("moon"), said("sun tag:sea"), said("sun tag:sky")) == ([], [], ["Sun"])

    for route in (f"moderation/posts/{post['id']}/", f"moderation/comments/{remark['id']}/"):
        mona.api("POST", f"{route}remove/", {"reason": "Spam"})
        assert said("sun") == []
        mona.api("POST", f"{route}restore/", {"reason": "Not spam"})
        assert said("sun") == ["Sun"]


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


def files():
    return [path for path in index.home().rglob("*") if path.is_file()]


def overwrite(suffix, content):
    def damage(redis):
        for path in files():
            if path.suffix == suffix:
                path.unlink()  # this process has it mapped
                path.write_bytes(content)
        index._readers.clear()

    return damage


def flip_a_byte(redis):
    for path in files():
        if path.suffix == ".term":
            content = bytearray(path.read_bytes())
            content[20] ^= 1
            path.unlink()
            path.write_bytes(content)
    index._readers.clear()


DAMAGE = {
    "one byte": flip_a_byte,
    "missing": lambda redis: shutil.rmtree(index.home()),
    "terms": overwrite(".term", b"nonsense" * 50),
    "postings": overwrite(".idx", b""),
    "descriptions": overwrite(".json", b"{"),
    "too far behind": lambda redis: redis.xtrim("search.changes", 1, approximate=False),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_it_rebuilds_itself(alice, redis, damage):
    alice.comment(alice.submit("Tides"), "Moon")
    assert found("tides") == ["Tides"]
    alice.submit("Winds")

    damage(redis)
    found("anything")  # which may be what notices

    assert (found("tides"), found("winds"), said("moon")) == (["Tides"], ["Winds"], ["Moon"])


def test_an_index_that_is_newer_than_a_restore_is_built_anew(alice, redis):
    alice.submit("Tides")
    raw = store.connect(settings.REDIS_URL, 5, decode=False)
    backup = {key: (max(raw.pttl(key), 0), raw.dump(key)) for key in raw.scan_iter()}
    alice.submit("Winds")
    assert found("winds") == ["Winds"]

    raw.flushdb()
    for key, (lifetime, value) in backup.items():
        raw.restore(key, lifetime, value)
    alice.submit("Storms")  # which gets the same id

    assert (found("tides"), found("winds"), found("storms")) == (["Tides"], [], ["Storms"])


def test_while_it_is_built_the_page_says_so_and_the_newest_are_found(alice, visitor, monkeypatch):
    for title in ("Old tides", "New tides"):
        alice.submit(title)
    monkeypatch.setattr(indexer, "STEP_SIZE", 1)

    with locks.wait_for(indexer.LOCK):
        assert "being rebuilt" in visitor.page("/search?q=tides").text()
        cut_off = indexer.Indexer()
        assert cut_off.step()
        cut_off.close()
        assert found("tides") == ["New tides"]
        assert visitor.api("GET", "search/hints/")["rebuilding"]

    assert found("tides") == ["New tides", "Old tides"]
    assert "being rebuilt" not in visitor.page("/search?q=tides").text()


def test_erased_words_leave_the_disk(alice, bob, monkeypatch):
    def holding_it():
        """The dictionary of terms still lists those of a document that is only marked as deleted."""
        segments = {path.stem for path in files() if path.suffix == ".term"}
        readers = [index.reader(kind) for kind in index.KINDS]
        assert len(segments) == sum(reader.searcher.num_segments for reader in readers)
        return [r.frequency(f, "zyxwvutsrq") for r in readers for f in ("title", "text")]

    monkeypatch.setattr(indexer, "REST_BETWEEN_SCANS", 0)
    bob.comment(bob.submit("Tides"), "Moon")
    alice.comment(alice.submit("Zyxwvutsrq"), "Zyxwvutsrq")
    assert found("zyxwvutsrq")
    assert holding_it() == [1, 0, 0, 1]

    alice.api("DELETE", "me/", {"password": PASSWORD, "erase": True})
    events.drain()

    assert (found("tides"), said("moon")) == (["Tides"], ["Moon"])
    assert holding_it() == [0, 0, 0, 0]


def test_reindex_reads_everything_again(alice, redis, settings):
    settings.REDIS_TIMEOUT = settings.REDIS_TIMEOUT  # commands raise it; this puts it back after
    alice.submit("Tides")
    assert found("tides") == ["Tides"]
    redis.hset("post:1", "text", "Typed by hand")
    assert found("hand") == []

    call_command("reindex", stdout=(output := StringIO()))

    assert output.getvalue() == "Rebuilt the search index.\n"
    assert found("hand") == found("tides") == ["Tides"]


def test_comments_do_not_tell_what_their_deleted_post_was(alice, bob):
    post = alice.submit("Tides", url="https://example.org/tides", tags=["sea"])
    bob.comment(post, "Moon")

    alice.api("DELETE", f"posts/{post['id']}/")

    assert said("moon") == ["Moon"]
    assert said("tag:sea") == said("domain:example.org") == said(post["url"]) == []
