from base64 import b32encode
from datetime import UTC, datetime

import bcrypt
import pyotp
import pytest

from accounts.models import User
from tests.importing.conftest import signed_in
from tests.importing.test_discourse import landing
from tests.support.dumps import as_dump
from tests.support.people import PASSWORD
from tests.support.village import picture

THEN, HOME, SECRET = datetime(2023, 6, 1, tzinfo=UTC), "https://old.example", "0a1b2c3d4e5f60718293"
THERE = {"removed": False, "deleted": False, "published": THEN}
RENAMED = {"published": "published_at", "actor_id": "ap_id", "description": "sidebar"}


def actor(id_, name, kind, home=HOME, **more):
    keys = {
        "public_key": "PUBLIC",
        "private_key": "PRIVATE" if home == HOME else None,
        "inbox_url": f"{home}/inbox",
    }
    return (
        {"id": id_, "name": name, "local": home == HOME, "actor_id": f"{home}/{kind}/{name}"}
        | THERE
        | keys
        | more
    )


def story(id_, name, community, **more):
    return (
        {
            "id": id_,
            "name": name,
            "community_id": community,
            "creator_id": 1,
            "ap_id": f"{HOME}/post/{id_}",
        }
        | THERE
        | more
    )


def version_0_19():
    hashed = bcrypt.hashpw(PASSWORD.encode(), bcrypt.gensalt(4)).decode()
    accounts = [
        {
            "person_id": id_,
            "password_encrypted": hashed,
            "accepted_application": id_ != 5,
            "totp_2fa_enabled": id_ == 1,
        }
        for id_ in (1, 2, 4, 5)
    ]
    return {
        "local_site": [
            {"site_id": 1, "private_instance": False, "registration_mode": "RequireApplication"}
        ],
        "site": [{"id": 1, "instance_id": 1, "actor_id": f"{HOME}/"}],
        "person": [
            actor(1, "ann", "u"),
            actor(2, "ben", "u"),
            actor(3, "far", "u", "https://far.example"),
            actor(4, "troll", "u", banned=True),
            actor(5, "applicant", "u"),
        ],
        "local_user": [each | {"totp_2fa_secret": SECRET} for each in accounts],
        "community": [
            actor(1, "sea", "c", visibility="Public", description="Be kind."),
            actor(2, "inner", "c", visibility="LocalOnly"),
            actor(3, "copy", "c", "https://far.example", visibility="Public"),
            actor(4, "gone", "c", visibility="Public", removed=True),
        ],
        "post": [
            story(7, "Tides", 1, url=f"{HOME}/pictrs/image/a-1.png", body=f"[More]({HOME}/post/8)"),
            *(story(id_, "Secret", id_ - 6) for id_ in (8, 9, 10)),
            story(11, "Secret", 1, removed=True),
        ],
        "comment": [
            {"id": 9, "post_id": 7, "creator_id": 3, "content": "From afar", "path": "0.9"} | THERE,
            {"id": 10, "post_id": 7, "creator_id": 2, "content": "Hello", "path": "0.9.10"} | THERE,
        ],
        "private_message": [
            {"id": 1, "creator_id": 1, "recipient_id": 2, "content": "Psst"} | THERE
        ],
        "post_aggregates": [{"post_id": 7, "score": 5}],
        "post_like": [
            {"post_id": 7, "person_id": id_, "score": 1, "published": THEN} for id_ in (2, 3)
        ],
        "comment_saved": [{"comment_id": 9, "person_id": 2, "published": THEN}],
        "community_follower": [
            {"community_id": 1, "person_id": id_, "pending": False} for id_ in (2, 3)
        ],
        "community_moderator": [{"community_id": 1, "person_id": 2, "published": THEN}],
        "person_block": [{"person_id": 2, "target_id": 4, "published": THEN}],
        "mod_remove_post": [
            {"id": 1, "post_id": 11, "reason": "Spam", "removed": True, "when_": THEN}
        ],
    }


def version_1_0():
    old = version_0_19()
    old["community"][1]["visibility"] = "LocalOnlyPrivate"
    old["post"][0]["score"] = 5
    del old["person"][3]["banned"]
    kept = {
        name: [{RENAMED.get(key, key): value for key, value in row.items()} for row in rows]
        for name, rows in list(old.items())[:8]
    }
    return kept | {
        "post_actions": [
            {"post_id": 7, "person_id": id_, "vote_is_upvote": True, "voted_at": THEN}
            for id_ in (2, 3)
        ],
        "comment_actions": [{"comment_id": 9, "person_id": 2, "saved_at": THEN}],
        "community_actions": [
            {
                "community_id": 1,
                "person_id": id_,
                "follow_state": "Accepted",
                "became_moderator_at": THEN,
            }
            for id_ in (2, 3)
        ],
        "person_actions": [{"person_id": 2, "target_id": 4, "blocked_at": THEN}],
        "instance_actions": [
            {"person_id": 4, "instance_id": 1, "received_ban_at": THEN},
            {"person_id": 2, "instance_id": 2, "received_ban_at": THEN},
        ],
        "modlog": [
            {
                "id": 1,
                "kind": "ModRemovePost",
                "is_revert": False,
                "target_post_id": 11,
                "reason": "Spam",
                "published_at": THEN,
            }
        ],
    }


@pytest.fixture(params=[version_0_19, version_1_0])
def moved(request, bring_in, tmp_path):
    (tmp_path / "pictures").mkdir()
    (tmp_path / "pictures/a-1.png").write_bytes(picture())
    outcome = bring_in(as_dump(request.param()), "--pictures", tmp_path / "pictures")
    assert not outcome.failure, outcome


def test_people_and_what_they_kept(moved, visitor):
    ben = signed_in("ben")

    assert signed_in("ann", code=pyotp.TOTP(b32encode(SECRET.encode())).now())
    for name, status in (("troll", 403), ("applicant", 401), ("far@far.example", 401)):
        visitor.api("POST", "auth/login/", {"username": name, "password": PASSWORD}, status=status)
    assert [
        len(ben.results(route))
        for route in ("me/upvoted/", "me/saved-comments/", "me/mutes/", "conversations/", "feed/")
    ] == [1] * 5
    assert User.objects.named("ben").moderated_ids


def test_only_local_public_threads_are_public(moved, visitor):
    [story] = visitor.results("posts/?sort=latest")
    comments = visitor.results(f"posts/{story['id']}/comments/")

    assert (story["score"], story["url"]) == (5, None)
    assert story["text"].startswith("![](/uploads/")
    assert story["text"].endswith("[More](/post/8)")
    assert [(each["author"], each["depth"]) for each in comments] == [
        ("far@far.example", 0),
        ("ben", 1),
    ]
    assert (
        "From afar"
        in visitor.page(
            visitor.page(story["path"]).css_first("a[href*='far']").attrs["href"] + "/comments"
        ).text()
    )
    assert [each["name"] for each in signed_in("ben").results("sections/")] == ["inner", "sea"]
    assert [(e["actor"], e["action"], e["reason"]) for e in visitor.results("moderation/log/")] == [
        ("moderator", "removed", "Spam")
    ]
    paths = ("/post/7", "/comment/9", "/c/sea", "/feeds/c/sea.xml", "/post/8", "/post/9")
    assert [landing(visitor, path) for path in paths] == [
        story["path"], f"/comments/{comments[0]['id']}/thread", "/in/sea", "/in/sea/rss", 404, 404,
    ]  # fmt: skip


def test_ids_keys_and_followers_are_kept_for_federation(moved, redis, visitor):
    [post_id] = visitor.ids("posts/?sort=latest")

    assert redis.hmget("actor:section:1", "id", "private_key") == [f"{HOME}/c/sea", "PRIVATE"]
    assert redis.hgetall("actor.followers:section:1") == {
        "https://far.example/u/far": "https://far.example/inbox"
    }
    assert redis.hget(f"post:{post_id}", "federatedId") == f"{HOME}/post/7"
