"""Where federation meets moderation, closed sections, mirrors that end, limits, and imports."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event, Semaphore
from urllib.parse import urlsplit

import pytest
from cryptography.hazmat.primitives import serialization as pem
from django.core.cache import cache

from accounts import keys
from moderation.newcomers import models as newcomers
from moderation.stats.models import Statistics
from tests.importing.conftest import signed_in
from tests.importing.test_export import comparable, start_afresh
from tests.importing.test_lemmy import HOME, version_0_19
from tests.support import polls
from tests.support.dumps import as_dump
from tests.support.fediverse import Remote, fetch, id_of, key_pair, ours
from tests.support.origins import picture
from tests.support.people import PASSWORD, Person
from yolonews.core import clock
from yolonews.core.background import events
from yolonews.core.store.manager import digest

from .conftest import comments, latest, read, texts
from .test_hosts import rule
from .test_mirrors import drop_after

WHY = {"reason": "Here."}


def block(admin, server):
    rule(admin, server.host, "block")
    events.drain()


def markdown(text):
    return {"content": text, "mediaType": "text/markdown"}


def mirrored(community, author, reader, **fields):
    """A post that the community announces: as it is there, and here."""
    community.announce(author.activity("Create", page := author.page(community.id, **fields)))
    return page, latest(reader)[0]


# What leaves the site


@pytest.mark.parametrize("change", [{"visibility": "private"}, {"federated": False}])
def test_what_never_left_is_not_taken_back(ada, far, mike, micro, followed, change):
    mike.send("Follow", ours("user", ada.id))
    ada.api("PATCH", "sections/sea/", change)
    post = ada.submit(section="sea")
    comment = ada.comment(post)
    far.received(verify=False), micro.received()

    ada.api("DELETE", f"comments/{comment['id']}/")
    ada.api("DELETE", f"posts/{post['id']}/")

    assert far.summary(verify=False) + micro.summary(verify=False) == []


def test_a_comment_is_taken_back_though_its_post_was_moved_to_a_closed_section(
    ada, alice, mike, micro
):
    ada.api("POST", "sections/", {"name": "lounge", "title": "Lounge", "visibility": "members"})
    mike.send("Follow", ours("user", alice.id))
    comment = alice.comment(post := ada.submit())
    assert micro.summary()[-1] == "Create Note"

    ada.api("PATCH", f"moderation/posts/{post['id']}/", {"section": "lounge"})
    alice.api("DELETE", f"comments/{comment['id']}/")

    assert "Delete" in micro.summary()


@pytest.mark.parametrize("change", [{"mirror_of": ""}, {"visibility": "members"}])
def test_a_deletion_reaches_the_community_after_its_mirror_has_ended(
    ada, alice, far, community, change
):
    post = alice.submit(section="tides")
    assert far.summary() == ["Create Page"]

    ada.api("PATCH", "sections/tides/", change)
    alice.api("DELETE", f"posts/{post['id']}/")

    assert "Delete" in far.summary()


def test_a_deletion_reaches_those_who_followed_a_section_before_it_became_a_mirror(
    ada, alice, far, micro, followed
):
    post = alice.submit(section="sea")
    far.received()
    ada.api("PATCH", "sections/sea/", {"mirror_of": Remote(micro, "tides", "Group").id})

    alice.api("DELETE", f"posts/{post['id']}/")

    assert any("Delete" in each for each in far.summary(verify=False))


@pytest.mark.parametrize("how", ["by hand", "from a tag"])
def test_a_move_between_public_sections_deletes_nothing_for_the_authors_followers(
    ada, alice, mike, micro, sea, how
):
    mike.send("Follow", ours("user", alice.id))
    post = alice.submit(tags=["tides"])
    micro.received()

    if how == "by hand":
        ada.api("PATCH", f"moderation/posts/{post['id']}/", {"section": "sea"})
    else:
        ada.api("POST", "sections/", {"name": "tides", "title": "Tides", "from_tag": "tides"})

    assert "Delete" not in micro.summary()


def test_each_activity_that_is_passed_on_keeps_its_own_id(mike, far, followed):
    page = mike.create(mike.page(followed))
    far.received()
    deletion = mike.activity("Delete", page["id"])

    mike.deliver(deletion, undoing := mike.activity("Undo", deletion))

    sent = [each["object"] for each in far.received()]
    assert [each["id"] for each in sent[:2]] == [deletion["id"], undoing["id"]]
    assert len({each["id"] for each in sent}) == len(sent)


def test_a_correction_by_staff_is_not_sent_as_the_remote_authors_activity(
    mona, mike, far, followed
):
    creation = mike.send("Create", mike.page(followed))
    far.received()

    mona.api("PATCH", f"moderation/posts/{latest(mona)[0]['id']}/", {"title": "Corrected"})

    assert creation["id"] not in [each["object"]["id"] for each in far.received()]


# What a peer may do


def test_deleting_and_bringing_back_does_not_get_a_post_out_of_the_queue(ada, visitor, mike, sea):
    ada.api("PATCH", "site/filters/", {"hold_words": ["casino"]})
    page = mike.create(mike.page(sea))
    mike.send("Update", page | {"name": "A casino"})
    assert latest(visitor) == []

    mike.send("Undo", mike.send("Delete", page["id"]))

    assert latest(visitor) == []


def test_a_banned_author_brings_nothing_back(mona, visitor, mike, sea):
    deletion = mike.send("Delete", mike.create(mike.page(sea))["id"])
    mona.api("PUT", f"moderation/users/{mike.handle}/ban/", WHY)

    mike.send("Undo", deletion)

    assert latest(visitor) == []


def test_a_host_cannot_undo_a_removal_by_staff_outside_sections(mona, visitor, mike):
    page = mike.create(mike.page(ours("section", 0)))
    [post] = latest(visitor)
    mike.send("Undo", mike.send("Delete", page["id"], summary=""))
    mona.api("POST", f"moderation/posts/{post['id']}/remove/", WHY)

    mike.send("Undo", mike.activity("Delete", page["id"], summary=""))

    assert latest(visitor) == []


def test_a_host_cannot_write_into_the_public_log(ada, visitor, mike, micro, sea):
    ada.api("PATCH", "site/filters/", {"hold_words": ["casino"]})

    mike.send("Delete", mike.create(mike.page(sea))["id"], summary="Visit our casino")

    before = "casino" in visitor.page("/modlog").text()
    block(ada, micro)
    assert (before, "casino" in visitor.page("/modlog").text()) == (False, False)


def test_a_community_cannot_bring_back_what_an_author_on_a_third_host_deleted(
    visitor, mike, micro, community
):
    page, _post = mirrored(community, mike, visitor)
    deletion = mike.send("Delete", micro.withdraw(page, 410)["id"])

    community.announce(mike.activity("Undo", deletion))

    assert latest(visitor) == []


def test_a_community_cannot_take_down_a_pin_of_staffs(mona, fay, far, community):
    page, post = mirrored(community, fay, mona)
    mona.api("PUT", f"moderation/posts/{post['id']}/pin/", {"in_section": True})

    community.announce(fay.activity("Remove", page["id"], target=f"{far.url}/featured"))

    assert read(mona, post)["pinned"]


def test_an_authors_deletion_applies_to_a_mirrored_post_that_was_moved(mona, fay, sea, community):
    page, post = mirrored(community, fay, mona)
    mona.api("PATCH", f"moderation/posts/{post['id']}/", {"section": "sea"})

    community.announce(fay.activity("Delete", page["id"]))

    assert latest(mona) == []


# Pictures


def test_cleaning_a_text_does_not_make_a_picture_of_it(alice, mike, micro):
    post = alice.submit()

    mike.create(mike.note(id_of(post), source=markdown(f"![A\r\r\nB]({micro.url}/a.png)")))

    assert "<img" not in comments(alice, post)[0]["html"]


def test_cutting_a_profile_does_not_make_a_picture_of_its_code(alice, micro, settings):
    settings.MAX_ABOUT_LENGTH = 60
    mike = Remote(micro, "mike", summary=f"<code>![A]({micro.url}/a.png) {'x' * 60}</code>")

    mike.create(mike.note(id_of(alice.submit())))

    assert not alice.page(f"/users/{mike.handle}").css("img[src^='/img/']")


# Room


@pytest.mark.parametrize("kind", ["undoing", "deleting", "removing"])
def test_a_host_that_has_no_room_adds_nothing(ada, alice, mike, followed, settings, redis, kind):
    post, page = alice.submit(section="sea"), mike.create(mike.page(followed))
    settings.FEDERATION_MEMORY = 0

    def size():
        events.drain()
        return redis.xlen("federation.letters") + len(ada.results("moderation/log/?limit=100"))

    before = size()
    for _each in range(10):
        if kind == "undoing":
            mike.send("Undo", mike.activity("Like", id_of(post)))
        else:
            more = {"summary": "Why"} if kind == "removing" else {}
            mike.send("Undo", mike.send("Delete", page["id"], **more))

    assert size() - before <= 2


def test_a_vote_that_changes_nothing_is_not_passed_on(alice, mike, far, followed):
    post = alice.submit(section="sea")
    far.received()

    for _each in range(5):
        mike.send("Like", id_of(post))

    assert far.summary() == ["Announce Like"]


def test_a_host_that_has_no_room_has_no_more_keys_kept_for_long(alice, micro, settings, redis):
    post, people = alice.submit(), [Remote(micro, f"mike{n}") for n in range(5)]
    settings.FEDERATION_MEMORY = 0.001
    people[0].create(people[0].note(id_of(post)))

    for each in people[1:]:
        each.send("Like", id_of(post))

    assert sorted(cache.ttl(f"peer:{digest(each.id)}") > clock.HOUR for each in people) == [
        False
    ] * 4 + [True]


def test_long_ids_count_against_a_hosts_room(ada, alice, mike, micro, redis):
    post, long = alice.submit(), f"{micro.url}/{'x' * 1700}"
    note = mike.note(id_of(post), id=f"{long}/id", url=f"{long}/page")

    mike.send("Create", note, id=f"{long}/activity")

    stored = redis.memory_usage(f"comment:{comments(alice, post)[0]['id']}")
    assert ada.api("GET", f"moderation/hosts/{micro.host}/")["bytes"] >= stored


def test_an_erased_account_gives_its_words_room_back(ada, alice, mike, micro):
    mike.create(mike.note(id_of(alice.submit()), "word " * 3000))

    mike.send("Delete", mike.id)
    events.drain()

    assert ada.api("GET", f"moderation/hosts/{micro.host}/")["bytes"] < 5000


def test_what_is_acknowledged_while_the_site_is_read_only_is_not_lost(ada, alice, mike):
    post = alice.submit()
    ada.api("PATCH", "site/", {"read_only": True})
    notes = [mike.note(id_of(post), f"Note {n}", padding="x" * 900_000) for n in range(8)]
    answers = [mike.post(mike.activity("Create", note)).status_code for note in notes]
    events.drain()
    ada.api("PATCH", "site/", {"read_only": False})

    with clock.at(clock.now() + clock.HOUR):
        events.drain()

    assert len(texts(alice, post)) == answers.count(202)


def test_a_vote_that_had_to_wait_does_not_replace_a_later_one(ada, alice, mike):
    post = alice.submit()
    ada.api("PATCH", "site/", {"read_only": True, "remote_votes": True})
    mike.send("Like", id_of(post))
    ada.api("PATCH", "site/", {"read_only": False})
    mike.send("Dislike", id_of(post))
    assert read(alice, post)["score"] == 0

    with clock.at(clock.now() + clock.HOUR):
        events.drain()

    assert read(alice, post)["score"] == 0


def test_a_dead_host_is_not_asked_again_for_each_of_its_announced_votes(
    visitor, fay, micro, community
):
    page, _post = mirrored(community, fay, visitor)
    voters = [Remote(micro, f"mike{n}") for n in range(10)]
    for each in voters:
        micro.withdraw(each.document, 503)

    community.announce(*(each.activity("Like", page["id"]) for each in voters))

    assert len(micro.requests) <= 3


def test_a_slow_host_does_not_take_every_place_for_fetching_keys(alice, fay, mike, micro, settings):
    post, asked, done, settings.RUSH_PATIENCE = alice.submit(), Semaphore(0), Event(), 0.1
    micro.serve(urlsplit(mike.id).path, lambda _request: (asked.release(), done.wait(4)))

    with ThreadPoolExecutor() as threads:
        for _each in range(2):
            threads.submit(mike.post, mike.activity("Like", id_of(post)))
            asked.acquire(timeout=1)
        status = fay.post(fay.activity("Like", id_of(post))).status_code
        done.set()

    assert status == 202


# Blocks


def test_a_block_purges_the_words_of_an_account_that_was_closed(ada, visitor, mike, micro, sea):
    mike.create(mike.page(sea))
    mike.send("Delete", mike.id, removeData=False)
    events.drain()

    block(ada, micro)

    assert latest(visitor) == []


def test_a_block_ends_the_bars_that_its_community_set(ada, alice, fay, far, community):
    community.announce(fay.activity("Block", ours("user", alice.id), target=community.id))

    block(ada, far)

    alice.submit(section="tides")


def test_a_block_takes_back_answers_to_a_poll(ada, alice, mona, mike, micro):
    ada.api("PATCH", "site/", {"remote_votes": True})
    polls.accept(mona, poll := polls.propose(alice, "Tea?", ("Yes", "No")))
    mike.create(mike.item(name="No", inReplyTo=id_of(poll)))

    block(ada, micro)

    assert [each["votes"] for each in alice.api("GET", f"polls/{poll['id']}/")["answers"]] == [0, 0]


def test_a_block_does_not_scan_the_whole_site_for_each_account(ada, alice, micro, redis):
    post = alice.submit()
    for n in range(20):
        Remote(micro, f"mike{n}").send("Like", id_of(post))
    redis.config_resetstat()

    block(ada, micro)

    assert redis.info("commandstats").get("cmdstat_scan", {"calls": 0})["calls"] < 20


def test_an_erasure_leaves_no_address_with_the_authors_name(alice, mike, micro, redis):
    mike.create(mike.note(id_of(post := alice.submit()), id=f"{micro.url}/users/mike/statuses/1"))
    [comment] = comments(alice, post)

    mike.send("Delete", mike.id)
    events.drain()

    assert "mike" not in str(redis.hgetall(f"comment:{comment['id']}"))


# Dropping


def touch(part, post, comment, ada, carol, mona):
    route, sure = f"moderation/posts/{post['id']}", WHY | {"password": PASSWORD}
    {
        "hidden": lambda: carol.api("PUT", f"posts/{post['id']}/hidden/"),
        "read": lambda: carol.api("PUT", f"posts/{post['id']}/read/"),
        "suggested": lambda: carol.api("POST", f"posts/{post['id']}/suggestions/", {"title": "B"}),
        "reported": lambda: carol.api("POST", "reports/", WHY | {"kind": "post", "id": post["id"]}),
        "removed": lambda: mona.api("POST", f"{route}/remove/", WHY),
        "pruned": lambda: mona.api("POST", f"moderation/comments/{comment['id']}/remove/", WHY),
        "erased": lambda: ada.api("POST", f"moderation/comments/{comment['id']}/erase/", sure),
        "corrected": lambda: mona.api("PATCH", f"{route}/", {"title": "B", "tags": ["sea"]}),
        "locked": lambda: mona.api("PUT", f"{route}/lock/", WHY),
        "purged": lambda: mona.api("POST", f"moderation/users/{post['author']}/purge/", WHY),
        "converted": lambda: mona.api("POST", f"posts/{post['id']}/convert/"),
        "followed": lambda: (carol.api("PUT", "sections/tides/follow/"), carol.ids("feed/")),
    }[part]()


PAGES = (
    "/ /latest /active /best /comments /modlog /stats /timeline /hidden /inbox /dashboard /tags "
    "/moderation /moderation/reports /moderation/messages /moderation/images /newsroom /in/tides "
    "/sitemap-0.xml /v0/updates.json /newest.json /comments.rss /api/moderation/queue/"
)


@pytest.mark.parametrize(
    "part",
    [
        "hidden",
        "read",
        "suggested",
        "reported",
        "removed",
        "pruned",
        "erased",
        "corrected",
        "locked",
        "purged",
        "converted",
        "followed",
    ],
)
def test_a_dropped_thread_leaves_nothing_dangling(
    ada, carol, mona, fay, mike, community, redis, part
):
    page, post = mirrored(community, fay, carol, content="Words")
    community.announce(mike.activity("Create", note := mike.note(page["id"])))
    community.announce(mike.activity("Like", page["id"]), fay.activity("Like", note["id"]))
    touch(part, post, comments(carol, post)[0], ada, carol, mona)

    drop_after(91)

    for path in PAGES.split():
        for person in (carol, ada):
            assert person.browser.get(path).status_code < 500, path
    carol.api("GET", "me/export/")
    assert redis.keys(f"post[:.]*{post['id']}*") == []


def test_a_dropped_threads_pictures_go_with_it(mona, fay, far, community, redis):
    mirrored(community, fay, mona)
    mona.api("PUT", f"moderation/users/{fay.handle}/vouch/", {})
    address = far.serve("/a.png", picture(), Content_Type="image/png")
    _page, post = mirrored(community, fay, mona, source=markdown(f"![A]({address})"))
    assert mona.browser.get(mona.page(post["path"]).css_first(".prose img").attrs["src"]).content

    drop_after(91)

    assert redis.keys("img*") == []


# Other features


def test_remote_items_show_in_every_gateway(visitor, mike, sea):
    mike.create(mike.note(mike.create(mike.page(sea))["id"]))
    [post] = latest(visitor)
    paths = (
        f"/newest.json /s/{post['id']}.json /comments.rss /rss /latest/atom /comments/rss /sitemap-0.xml "
        f"/v0/item/{post['id']}.json /v0/user/{mike.handle}.json /v0/updates.json /~{mike.handle}.json "
        f"/users/{mike.handle}/rss /avatars/{mike.handle}.svg /posts/{post['id']}/-/card.png"
    )

    answers = {path: visitor.browser.get(path, follow=True).status_code for path in paths.split()}

    assert {path: status for path, status in answers.items() if status != 200} == {}


def test_a_remote_voter_is_no_sign_up(alice, mike):
    post = alice.submit()
    Statistics.objects.roll_up()
    before = alice.api("GET", "stats/")["sign_ups_by_day"]

    mike.send("Like", id_of(post))
    Statistics.objects.roll_up()

    assert alice.api("GET", "stats/")["sign_ups_by_day"] == before


def test_remote_voters_do_not_crowd_a_ring_out_of_sight(mona, micro, monkeypatch, redis):
    monkeypatch.setattr(newcomers, "NEWEST_ACCOUNTS", 5)
    one, other = (Person.join(name) for name in ("one", "other"))
    for each in (one, other):
        redis.hset(f"user:{each.id}", "newcomer", 1)
        redis.set(f"user:{each.id}:network", "home", ex=1000)
    one.vote(post := other.submit())
    other.vote(one.submit())
    assert len(newcomers.Ring.objects.find(mona.user)) == 1

    for n in range(5):
        Remote(micro, f"mike{n}").send("Like", id_of(post))

    assert len(newcomers.Ring.objects.find(mona.user)) == 1


def test_a_reply_to_a_merged_duplicate_is_passed_on_under_its_own_parent(
    alice, mona, mike, far, followed
):
    main, duplicate = (alice.submit(title, section="sea") for title in ("Main", "Again"))
    mona.api("PUT", f"moderation/posts/{duplicate['id']}/merge/", {"into": main["id"]})
    far.received()

    note = mike.create(mike.note(id_of(duplicate)))

    assert [each["object"]["object"]["inReplyTo"] for each in far.received()] == [note["inReplyTo"]]


# Moving in and on


@pytest.fixture
def from_lemmy(command, tmp_path, settings, far, fay):
    """Under its old domain. Fay followed its community, and wrote there."""
    private, public = key_pair("lemmy")
    secret = private.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption())
    tables = version_0_19()
    for row in (*tables["person"], *tables["community"]):
        if row["local"]:
            row.update(public_key=public, private_key=secret.decode())
    tables["person"][2].update(name="fay", actor_id=fay.id, inbox_url=f"{far.url}/inbox")
    tables["comment"][0].update(ap_id=f"{far.url}/comment/1", content=f"![A]({far.url}/a.png)")
    (file := tmp_path / "dump").write_bytes(
        as_dump(tables).replace(HOME.encode(), settings.SITE_URL.encode())
    )
    assert not command("import", file).failure
    return public


def test_a_community_from_lemmy_keeps_its_followers_keys_and_ids(from_lemmy, fay, far, settings):
    group, post, ben = (f"{settings.SITE_URL}/{path}" for path in ("c/sea", "post/7", "u/ben"))
    assert [fetch(each).json()["id"] for each in (group, post, ben)] == [group, post, ben]
    assert fetch(group).json()["publicKey"] == {
        "id": f"{group}#main-key",
        "owner": group,
        "publicKeyPem": from_lemmy,
    }
    assert far.received() == []

    reader = signed_in("ben")
    reader.comment(story := latest(reader)[0], "Still here")
    [sent] = far.received()
    note = sent["object"]["object"]
    assert (sent["actor"], note["attributedTo"], note["inReplyTo"]) == (group, ben, post)

    reply = fay.activity("Create", fay.note(post, "So am I"))
    assert fay.post(reply, "/c/sea/inbox").status_code == 202
    events.drain()
    assert {each["author"] for each in comments(reader, story)} == {"ben", fay.handle}
    assert "So am I" in texts(reader, story)


def test_pictures_of_remote_authors_from_lemmy_are_links(from_lemmy, visitor):
    assert "<img" not in comments(visitor, latest(visitor)[0])[0]["html"]


def test_an_edit_of_a_comment_from_lemmy_is_passed_on(from_lemmy, fay, far, settings):
    note = fay.note(f"{settings.SITE_URL}/post/7", "Edited", id=f"{far.url}/comment/1")

    fay.send("Update", note)

    assert far.summary() == ["Announce Update Note"]


@pytest.fixture
def move_on(command, tmp_path, redis):
    def run():
        assert not command("export", file := tmp_path / "community.zip").failure
        start_afresh(redis)
        assert command("import", file)[1:] == ([], "")

    return run


def test_a_round_trip_keeps_remote_accounts_followers_and_mirrors(
    alice, visitor, fay, mike, far, followed, community, move_on, redis
):
    page, post = mirrored(community, fay, visitor)
    community.announce(mike.activity("Create", mike.note(page["id"])))
    community.announce(mike.activity("Like", page["id"]))
    mike.create(mike.page(followed, url=f"{mike.server.url}/@mike/1"))
    far.received()
    before = comparable(redis)

    move_on()

    for each in (fay, mike):  # an import gives every account a day of its last visit
        redis.hdel(f"user:{redis.get(keys.user_id_by_name(each.handle))}", "visitDay")
    after = comparable(redis)
    assert {
        k: (before.get(k), after.get(k)) for k in before | after if before.get(k) != after.get(k)
    } == {}
    alice.submit(section="sea")
    assert far.summary() == ["Announce Create Page"]
    community.announce(mike.activity("Create", mike.note(page["id"], "Again")))
    assert sorted(texts(visitor, post)) == ["Again", "Hello"]
    drop_after(91)
    visitor.api("GET", f"posts/{post['id']}/", status=404)


def test_a_round_trip_does_not_count_activities_that_it_left_behind(alice, mike, move_on, redis):
    assert mike.post(mike.activity("Like", id_of(alice.submit()))).status_code == 202

    move_on()
    events.drain()

    assert redis.keys("federation.waiting:*") == []
