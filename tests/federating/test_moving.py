"""Federation after moving in from Lemmy, and after an export."""

import pytest
from cryptography.hazmat.primitives import serialization as pem

from accounts import keys
from tests.importing.conftest import signed_in
from tests.importing.test_export import comparable, start_afresh
from tests.importing.test_lemmy import HOME, version_0_19
from tests.support.dumps import as_dump
from tests.support.fediverse import fetch, id_of, key_pair
from yolonews.core.background import events

from .conftest import comments, latest, texts
from .steps import mirrored
from .test_mirrors import drop_after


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
