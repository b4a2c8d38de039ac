"""Where erasure and renaming meet other features."""

import json
from urllib.parse import urlsplit

from accounts.models import Role
from tests.accounts.test_member_data import content_of
from tests.support.articles import Draft
from tests.support.moderating import logged, remove, sanction
from tests.support.people import PASSWORD, Person
from tests.support.village import picture
from yolonews.core.background import events

PROOF = {"password": PASSWORD, "reason": "On request."}
W = "xylophone"


def holders(redis, word):
    return [k for k in redis.scan_iter() if word in f"{k} {content_of(redis, k)}".lower()]


def erase(ada, route):
    ada.api("POST", f"moderation/{route}/erase/", PROOF)
    events.drain()


def rename(person, name, **o):
    person.api("PATCH", "me/", {"username": name, "password": PASSWORD}, **o)
    events.drain()


def test_erasing_an_account_leaves_ordinary_words_in_others_log_entries(ada, mona, bob, visitor):
    Person.join("spam")
    remove(mona, "post", bob.submit(), reason="This is spam.")
    erase(ada, "users/spam")
    assert "This is spam." in str(logged(visitor))


def test_erasing_an_applicant_leaves_the_next_owner_of_the_name_alone(ada, mona, visitor):
    ada.api("PATCH", "site/", {"sign_up": "application", "question": "Why?"})

    first = Person.join("zebulon")
    from yolonews.core import store

    store.client().hset(f"user:{first.id}", "application", "Please")
    erase(ada, "users/zebulon")
    second = Person.join("zebulon")
    sanction(mona, second)
    Person.join("other")
    erase(ada, "users/other")
    assert "zebulon" in str(logged(visitor))


def test_an_erased_articles_words_leave_its_board_and_notices(ada, alice, bob, redis):
    d = Draft(alice, W, f"{W}\n\nSecond.")
    d.add_link(title=W)
    d.edit(alice, W + " two")
    d.publish(ada)
    events.drain()
    erase(ada, f"posts/{d.id}")
    assert holders(redis, W) == []


def test_an_erased_posts_words_leave_redis_after_moderation(ada, alice, bob, mona, redis):
    post = alice.submit(W, url=f"https://example.org/{W}")
    mona.api("PATCH", f"moderation/posts/{post['id']}/", {"title": "Better", "reason": "x"})
    c = alice.comment(post, W)
    remove(mona, "comment", c)
    remove(mona, "post", post)
    events.drain()
    erase(ada, f"posts/{post['id']}")
    erase(ada, f"comments/{c['id']}")
    assert holders(redis, W) == []


def test_an_erased_account_leaves_no_name_where_it_reviewed_closed_before(ada, alice, redis):
    z = Person.join("zebulon", role=Role.MODERATOR)
    d = Draft(alice)
    d.submit()
    d.vote(z)
    d.decide(ada, "accept")
    z.close()
    events.drain()
    erase(ada, f"users/{z.user.username}")
    assert holders(redis, "zebulon") == []


def test_an_erased_account_leaves_no_name_where_it_last_edited(ada, alice, redis):
    z = Person.join("zebulon", role=Role.ADMIN)
    d = Draft(alice)
    d.submit()
    d.vote(z)
    d.decide(z, "accept")
    d.edit(z)
    events.drain()
    erase(ada, "users/zebulon")
    assert holders(redis, "zebulon") == []


def test_an_erased_account_closed_before_loses_its_private_messages(ada, bob, redis):
    z = Person.join("zebulon", karma=100)
    z.api("POST", "conversations/", {"to": "bob", "subject": "Hi", "text": W})
    z.close()
    events.drain()
    erase(ada, f"users/{z.user.username}")
    assert holders(redis, W) == []


def test_erasing_a_text_keeps_a_picture_that_is_not_its_authors(ada, alice, bob, visitor):
    path = urlsplit(alice.upload(picture())["url"]).path
    post = bob.submit(text=f"![A]({path})")
    erase(ada, f"posts/{post['id']}")
    assert len(alice.results("uploads/")) == 1


def test_a_picture_in_a_removed_post_is_not_served(alice, mona, visitor):
    path = urlsplit(alice.upload(picture())["url"]).path
    post = alice.submit(text=f"![A]({path})")
    remove(mona, "post", post)
    events.drain()
    assert visitor.browser.get(path).status_code == 404


def test_a_picture_erased_then_restored_is_gone(ada, alice, yolonews, tmp_path, settings):
    url = alice.upload(picture())["url"]
    yolonews("backup", tmp_path / "old.zip")
    ada.api("POST", "moderation/images/erase/", PROOF | {"url": url})
    events.drain()
    yolonews("restore", tmp_path / "old.zip", "--force")
    events.drain()
    assert list(settings.UPLOAD_DIR.glob("*/*")) == []


def test_a_restore_does_not_bring_back_the_picture_of_an_erased_text(
    ada, alice, yolonews, tmp_path, visitor
):
    path = urlsplit(alice.upload(picture())["url"]).path
    yolonews("backup", tmp_path / "old.zip")
    post = alice.submit(text=f"![A]({path})")
    erase(ada, f"posts/{post['id']}")
    assert visitor.browser.get(path).status_code == 404
    yolonews("restore", tmp_path / "old.zip", "--force")
    events.drain()
    assert visitor.browser.get(path).status_code == 404


def test_a_restore_from_before_an_erased_member_joined_spares_a_namesake(
    ada, mona, yolonews, tmp_path, visitor
):
    yolonews("backup", tmp_path / "old.zip")
    Person.join("zebulon")
    erase(ada, "users/zebulon")
    yolonews("restore", tmp_path / "old.zip", "--force")
    events.drain()
    Person.join("other")
    sanction(mona, Person.join("zebulon"))
    erase(ada, "users/other")
    assert "zebulon" in str(logged(visitor))


def test_a_mention_of_a_former_name_notifies(alice, bob):
    rename(alice, "alicia")
    bob.comment(bob.submit(), "Look, @alice")
    events.drain()
    assert len(alice.results("me/notifications/")) == 1


def test_searching_by_a_former_name_finds(alice, visitor):
    p = alice.submit()
    rename(alice, "alicia")
    assert visitor.ids("search/?q=by:alice") == [p["id"]]


def test_a_moderator_cannot_vote_twice_around_a_rename(alice, mona, max, ada, redis):
    d = Draft(alice)
    d.submit()
    d.vote(mona)
    mona.api("PATCH", "me/", {"username": "monica", "password": PASSWORD})
    d.vote(mona)
    assert redis.scard(f"news/{d.id}/pour") == 1


def source(tmp_path, text, **post):
    rows = [
        {"type": "community", "format": 1, "source": "old"},
        {"type": "member", "id": "1", "name": "zebulon", "joined": "2020-01-01T00:00:00Z"},
        {
            "type": "post",
            "id": "p",
            "author": "1",
            "title": "A story",
            "text": text,
            "time": "2020-01-02T00:00:00Z",
            **post,
        },
    ]
    (f := tmp_path / "s.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return f


def test_a_later_import_does_not_refill_an_erased_link_post(ada, yolonews, tmp_path, redis):
    yolonews("import", source(tmp_path, "", url="https://example.org/a"))
    erase(ada, "posts/1")
    yolonews("import", source(tmp_path, W, url="https://example.org/a"))
    assert holders(redis, W) == []


def test_a_later_import_does_not_refill_an_erased_account(ada, yolonews, tmp_path, redis):
    yolonews("import", source(tmp_path, "First"))
    erase(ada, "users/zebulon")
    yolonews("import", source(tmp_path, W))
    assert holders(redis, W) == []


def test_an_erased_imported_author_leaves_no_name(ada, yolonews, tmp_path, redis):
    (f := tmp_path / "l.json").write_text(
        json.dumps([{"title": "A story", "text": "Hi", "author": "zebulon"}])
    )
    yolonews("import", f)
    erase(ada, "users/zebulon")
    assert holders(redis, "zebulon") == []


def test_importing_an_older_export_does_not_undo_an_erasure(ada, yolonews, tmp_path, redis):
    Person.join("zebulon").submit(W)
    yolonews("export", tmp_path / "site.zip")
    erase(ada, "users/zebulon")
    redis.flushall()
    yolonews("import", tmp_path / "site.zip")
    yolonews("stats")
    events.drain()
    assert holders(redis, W) == []


def test_a_browsers_push_subscription_is_taken_as_it_is(alice):
    from base64 import urlsafe_b64encode as b64

    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    key = (
        ec.generate_private_key(ec.SECP256R1())
        .public_key()
        .public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    )
    keys = {"p256dh": b64(key).decode().rstrip("="), "auth": b64(b"a" * 16).decode().rstrip("=")}
    alice.api(
        "POST",
        "me/push-subscriptions/",
        {"endpoint": "https://push.example.org/1", "expirationTime": None, "keys": keys},
    )


def test_a_refused_restore_migrates_nothing_without_a_backup(
    ada, yolonews, command, tmp_path, redis, settings
):
    from yolonews.core.store import schema

    settings.BACKUP_DIR = tmp_path / "backups"
    assert settings.BACKUPS_KEPT
    yolonews("backup", tmp_path / "old.zip")
    redis.set("schema.version", old := schema.current_version() - 1)
    assert "isn't empty" in command("restore", tmp_path / "old.zip").failure
    assert schema.stored_version() == old or list(tmp_path.glob("backups/before*"))


def test_an_edit_keeps_the_link_to_a_renamed_member(alice, bob):
    c = bob.comment(bob.submit(), "Hi @alice")
    rename(alice, "alicia")
    assert "/users/" in str(bob.api("PATCH", f"comments/{c['id']}/", {"text": "Hello @alice"}))


def test_old_addresses_of_a_renamed_member_lead_on(alice, visitor):
    alice.submit()
    paths = [
        "/users/alice/comments",
        "/users/alice.atom",
        "/users/alice/posts.atom",
        "/v0/user/alice.json",
        "/api/users/alice/posts/",
        "/api/users/alice/comments/",
    ]

    def ok():
        return {
            p: (r := visitor.browser.get(p, follow=True)).status_code == 200
            and r.content != b"null"
            for p in paths
        }

    before = ok()
    rename(alice, "alicia")
    assert ok() == before


def test_a_rename_does_not_let_one_moderator_count_twice_in_a_decision(
    alice, mona, max, ada, redis
):
    d = Draft(alice)
    d.submit()
    d.vote(mona)
    mona.api("PATCH", "me/", {"username": "monica", "password": PASSWORD})
    d.vote(mona, -1)
    events.drain()
    assert redis.sinter(f"news/{d.id}/pour", f"news/{d.id}/contre") == set()


def test_a_demoted_moderators_many_use_link_admits_nobody(ada, mona):
    ada.api("PATCH", "site/", {"sign_up": "invitation"})
    code = mona.api("POST", "me/invitations/", {"uses": 1000, "days": 365})["code"]
    ada.api("PUT", "users/mona/role/", {"role": "member", "reason": "x"})
    from yolonews.core import store

    store.client().hset(f"user:{mona.id}", "noInvites", 1)  # as staff's switch sets it
    r = Person().request(
        "POST", "users/", {"username": "newbie", "password": PASSWORD, "invitation": code}
    )
    assert r.status_code == 403
