from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest

from accounts.models import Role
from moderation.erasure.models import Erasure
from tests.support.articles import Draft
from tests.support.boards import say
from tests.support.mail import give_address
from tests.support.moderating import remove, report
from tests.support.people import PASSWORD, Person
from tests.support.sites import eventually
from tests.support.village import picture
from yolonews.core.background import events

NAME, WORDS = "zebulon", "xylophone"
PROOF = {"password": PASSWORD, "reason": "On request."}


def times_in_log(person):
    return [entry["created_at"] for entry in person.results("moderation/log/")]


@pytest.fixture(autouse=True)
def plain_bytes(redis):
    redis.config_set("rdbcompression", "no")  # or it could hide a word from the search
    yield
    redis.config_set("rdbcompression", "yes")


@pytest.fixture
def files_with(redis, settings, visitor):
    def is_rewritten():
        facts = redis.info("persistence")
        files = list((settings.DATA_DIR / "redis/appendonlydir").glob("*.rdb"))
        return not facts["aof_rewrite_in_progress"] and len(files) == 1

    def search(*words):
        events.drain()
        visitor.results("search/?q=a")
        eventually(is_rewritten)
        Erasure.objects.flush()
        eventually(is_rewritten)
        folders = [
            settings.DATA_DIR / name for name in ("redis", "search", "uploads", "exports", "images")
        ]
        files = [file for folder in folders for file in folder.rglob("*") if file.is_file()]
        return [
            (file.name, word)
            for file in files
            for word in words
            if word.encode() in file.read_bytes().lower()
        ]

    return search


@pytest.fixture
def zebulon(inbox, ada, bob, mona, visitor, monkeypatch):
    """A former moderator, who has left words everywhere."""
    monkeypatch.setattr("search.indexer.REST_BETWEEN_SCANS", 0)
    them = Person.join(NAME, role=Role.MODERATOR)
    give_address(them, inbox)
    them.api("PATCH", "me/", {"about": WORDS})
    them.picture = urlsplit(them.upload(picture())["url"]).path
    them.post = them.submit(
        WORDS, url=f"https://example.org/{WORDS}", text=f"*{WORDS}* ![A]({them.picture})"
    )
    them.remark = them.comment(bob.submit(), f"{WORDS}[^1]\n\n[^1]: {WORDS}")
    Draft(them, WORDS).edit(them)
    say(them, WORDS)
    them.api("POST", "conversations/", {"to": "bob", "subject": WORDS, "text": WORDS})
    them.api("PUT", "moderation/users/bob/plonk/", {"days": 1, "reason": "Noise."})
    ada.api("PUT", f"users/{NAME}/role/", {"role": "member", "reason": f"{NAME.title()} asked."})
    report(bob, "comment", them.remark)
    remove(mona, "post", them.submit(url=f"https://example.org/{WORDS}/2"))
    events.drain()
    visitor.page(them.post["path"])
    assert visitor.ids(f"search/?q={WORDS}") == [them.post["id"]]
    return them


@pytest.mark.parametrize("closed_before", [False, True])
def test_an_erased_account_leaves_no_byte(
    zebulon, ada, visitor, files_with, closed_before, yolonews, tmp_path
):
    assert files_with(NAME)
    assert files_with(WORDS)
    log = times_in_log(visitor)
    if closed_before:
        zebulon.close()
        events.drain()

    ada.api("POST", f"moderation/users/{zebulon.user.username}/erase/", PROOF)

    assert files_with(NAME, WORDS) == []
    assert visitor.browser.get(zebulon.picture).status_code == 404
    assert times_in_log(visitor)[1:] == log
    yolonews("export", tmp_path / "site.zip")
    exported = ZipFile(tmp_path / "site.zip").read("community.jsonl").decode().lower()
    assert NAME not in exported
    assert WORDS not in exported


def test_the_name_of_an_account_that_version_0_1_closed_leaves_the_log(
    zebulon, ada, visitor, redis
):
    zebulon.close()
    redis.hdel(f"user:{zebulon.id}", "nameDigests")

    ada.api("POST", f"moderation/users/{zebulon.user.username}/erase/", PROOF)
    events.drain()

    assert NAME not in str(
        [(e["actor"], e["subject"], e["path"]) for e in visitor.results("moderation/log/")]
    )


def test_an_erased_text_takes_its_picture_reports_and_revisions(
    alice, bob, ada, visitor, files_with, monkeypatch, settings
):
    monkeypatch.setattr("search.indexer.REST_BETWEEN_SCANS", 0)
    path = urlsplit(alice.upload(picture())["url"]).path
    post = alice.submit(WORDS, text=f"{WORDS} ![A]({path})")
    comment, reply = alice.comment(post, WORDS), bob.comment(post, "I stay.")
    alice.api("POST", f"posts/{post['id']}/convert/")
    report(bob, "post", post)
    report(bob, "comment", comment)
    assert files_with(WORDS)

    ada.api(
        "POST", f"moderation/posts/{post['id']}/erase/", PROOF | {"password": "wrong"}, status=400
    )
    ada.api("POST", f"moderation/posts/{post['id']}/erase/", PROOF)
    ada.send(f"/moderation/comments/{comment['id']}/erase", **PROOF)

    assert files_with(WORDS) == []
    assert list(settings.UPLOAD_DIR.glob("*/*")) == []
    assert visitor.api("GET", f"comments/{reply['id']}/")["text"] == "I stay."
    ada.request("POST", f"moderation/posts/{post['id']}/restore/", {})
    assert WORDS not in ada.page(f"/moderation/posts/{post['id']}").text()


def test_an_erased_picture_cannot_be_uploaded_again(alice, ada, settings):
    url = alice.upload(picture())["url"]

    ada.api("POST", "moderation/images/erase/", PROOF | {"url": url})
    events.drain()

    assert list(settings.UPLOAD_DIR.glob("*/*")) == []
    alice.upload(picture(), status=403)


def test_restoring_an_older_backup_erases_it_again(
    zebulon, ada, bob, visitor, yolonews, tmp_path, files_with, redis
):
    yolonews("backup", tmp_path / "old.zip")
    later = bob.submit("Made after the backup")
    for route in (f"users/{NAME}", f"posts/{later['id']}"):
        ada.api("POST", f"moderation/{route}/erase/", PROOF)
    events.drain()

    yolonews("restore", tmp_path / "old.zip", "--force")
    redis.config_set("rdbcompression", "no")

    assert zebulon.user.status == "closed"
    assert files_with(NAME, WORDS) == []
    assert bob.submit("It has the same id")["id"] == later["id"]
    yolonews("stats")
    assert visitor.api("GET", f"posts/{later['id']}/")["title"] == "It has the same id"


def test_the_last_admin_is_not_erased(ada, settings):
    ada.api("POST", "moderation/users/ada/erase/", PROOF, status=409)

    assert not (settings.DATA_DIR / "erasures.json").exists()
