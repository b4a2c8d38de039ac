"""Old threads that visitors get as ready HTML from the disk."""

import re
import shutil

import pytest
import zstandard

from posts.comments import preparing, ready
from posts.comments.preparing import Preparer
from tests.support.people import PASSWORD
from tests.support.round_trips import round_trips
from yolonews.core import caching, clock
from yolonews.core.background import events

OLD = 400 * clock.DAY


def prepare(preparer=None):
    preparer = preparer or Preparer()
    while preparer.step():
        pass
    return preparer


def on_disk():
    files = ready.home().glob("*/*/*")
    return b"".join(zstandard.decompress(file.read_bytes()) for file in files).decode()


def shown(reader, post, **headers):
    """The page, from a process that has cached nothing; and whether it read the thread from Redis."""
    caching.clear_all()
    with round_trips() as trips:
        response = reader.browser.get(f"/posts/{post['id']}", headers=headers, follow=True)
    return response.content.decode(), any("read_thread" in trip for trip in trips)


@pytest.fixture(autouse=True)
def room(monkeypatch):
    monkeypatch.setattr(preparing, "FREE_BYTES_LEFT", 0)


@pytest.fixture
def thread(alice, bob):
    with clock.at(clock.now() - OLD):
        post = bob.submit()
        first = alice.comment(post, "Ebb, says *alice* at the café.")
        bob.comment(post, "Flow", first)
    prepare()
    return post, first


def test_a_visitor_gets_the_same_page_without_the_thread_being_read(thread, visitor):
    post, _first = thread
    from_disk, was_read = shown(visitor, post)
    shutil.rmtree(ready.home())

    assert not was_read
    assert "<em>alice</em> at the café" in from_disk
    assert shown(visitor, post) == (from_disk, True)


def test_members_other_languages_and_other_orders_get_their_own(thread, bob, visitor):
    post, _first = thread

    assert shown(bob, post)[1]
    assert "répondre" in shown(visitor, post, Accept_Language="fr")[0]
    visitor.browser.cookies["order"] = "newest"
    assert shown(visitor, post)[1]


CHANGES = {
    "deleted": ("alice", "DELETE", "comments/{comment}/", None),
    "removed": ("ada", "POST", "moderation/comments/{comment}/remove/", {}),
    "its post removed": ("ada", "POST", "moderation/posts/{post}/remove/", {}),
    "made private": ("ada", "PATCH", "moderation/posts/{post}/", {"section": "vault"}),
    "closed": ("alice", "DELETE", "me/", {"erase": True, "password": PASSWORD}),
}


@pytest.mark.parametrize("change", CHANGES)
def test_what_is_gone_is_not_shown_from_a_file_that_still_has_it(
    thread, ada, visitor, request, change
):
    post, first = thread
    ada.api("POST", "sections/", {"name": "vault", "title": "Vault", "visibility": "private"})
    who, method, route, body = CHANGES[change]

    request.getfixturevalue(who).api(
        method, route.format(post=post["id"], comment=first["id"]), body
    )
    events.drain()

    assert "Ebb" in on_disk()
    assert "Ebb" not in shown(visitor, post)[0]


def test_a_lock_and_a_new_name_show_at_once(thread, ada, visitor):
    post, _first = thread
    ada.api("PUT", f"moderation/posts/{post['id']}/lock/", {})
    assert ">reply<" not in shown(visitor, post)[0]

    preparing.refresh([post["id"]])
    ada.api("PATCH", "moderation/users/alice/", {"username": "alys", "password": PASSWORD})
    events.drain()
    assert ">alys<" in shown(visitor, post)[0]


@pytest.mark.parametrize("is_restarted", [False, True])
def test_erased_words_leave_the_disk_with_the_next_step(thread, ada, is_restarted):
    preparer = prepare()
    ada.api("POST", "moderation/users/alice/erase/", {"password": PASSWORD, "reason": "Asked."})
    events.drain()

    (Preparer() if is_restarted else preparer).step()

    assert "Flow" in on_disk()
    assert "Ebb" not in on_disk()
    assert "alice" not in on_disk()


def test_the_daily_round_drops_what_is_no_longer_wanted(thread, ada, redis):
    post, _first = thread
    (left := ready.home() / "of-an-earlier-release").mkdir()
    shutil.copy(ready.path_of(post["id"]), ready.path_of(999))
    ada.api("POST", f"moderation/posts/{post['id']}/remove/", {})

    with clock.at(clock.now() + clock.DAY + 1):
        prepare()

    assert (on_disk(), left.exists()) == ("", False)


def test_a_file_ends_when_an_age_in_it_goes_up(thread, visitor):
    post, _first = thread

    with clock.at(clock.now() + 340 * clock.DAY):
        page, was_read = shown(visitor, post)
        assert was_read
        assert "1 year ago" not in page
        prepare()
        assert shown(visitor, post) == (page, False)


@pytest.mark.parametrize("days", [0, 0.5, 29.5, 45, 359, 362, 400])
def test_an_age_stays_the_same_until_its_next(days):
    moment = 1_700_000_000
    with clock.at(moment + days * clock.DAY):
        age, change = clock.rounded_age(moment), clock.next_age(moment)

    with clock.at(change - 1):
        assert clock.rounded_age(moment) == age
    with clock.at(change):
        assert clock.rounded_age(moment) > age


DAMAGE = {
    "empty": lambda file: b"",
    "without its checksum": lambda file: file[:-4],
    "a wrong byte": lambda file: file[:-9] + bytes([file[-9] ^ 1]) + file[-8:],
    "a huge size": lambda file: file[:4] + bytes([file[4] | 0xC0]) + b"\x7f" * 8 + file[7:],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_counts_as_missing(thread, visitor, damage):
    post, _first = thread
    whole, file = shown(visitor, post)[0], ready.path_of(post["id"])
    file.write_bytes(DAMAGE[damage](file.read_bytes()))

    assert shown(visitor, post) == (whole, True)


def test_live_threads_and_a_nearly_full_disk_get_no_file(thread, alice, monkeypatch):
    post, _first = thread
    alice.comment(recent := alice.submit("Today"), "Fresh")
    preparing.refresh([recent["id"]])
    assert "Fresh" not in on_disk()

    monkeypatch.setattr(preparing, "FREE_BYTES_LEFT", 10**18)
    alice.vote(post)
    preparing.refresh([post["id"]])
    assert on_disk() == ""


def test_a_former_name_leaves_the_disk_with_the_next_step(thread, ada):
    ada.api("PATCH", "moderation/users/bob/", {"username": "robin", "password": PASSWORD})
    events.drain()

    Preparer().step()

    assert re.findall("bob|robin", on_disk()) == ["robin", "robin"]


@pytest.mark.leaves_damage
def test_a_damaged_comment_and_a_stray_file_hold_up_no_other_thread(thread, alice, redis):
    post, first = thread
    with clock.at(clock.now() - OLD + 1):
        alice.comment(alice.submit("Later"), "Slack water")
    redis.hdel(f"comment:{first['id']}", "depth")
    caching.clear_all()
    ready.path_of(post["id"]).unlink()
    ready.path_of(post["id"]).with_name("1~").touch()

    with clock.at(clock.now() + clock.DAY + 1):
        prepare()

    ready.path_of(post["id"]).with_name("1~").unlink()
    assert "Slack water" in on_disk()


def test_a_text_that_took_too_long_once_is_not_kept_unformatted(thread, settings):
    shutil.rmtree(ready.home())
    caching.clear_all()
    settings.RENDER_BUDGET = 0

    prepare()

    assert on_disk() == ""


def test_a_file_outlasts_a_change_to_another_section_but_not_its_own_archiving(ada, alice, visitor):
    ada.api("POST", "sections/", {"name": "pier", "title": "Pier"})
    with clock.at(clock.now() - OLD):
        alice.comment(post := alice.submit(section="pier"))
    prepare()

    ada.api("POST", "sections/", {"name": "dock", "title": "Dock"})
    assert not shown(visitor, post)[1]
    ada.api("PATCH", "sections/pier/", {"archived": True})
    assert ">reply<" not in shown(visitor, post)[0]
