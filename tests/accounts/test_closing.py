import hashlib
from base64 import b64decode

import httpx
import pytest

from accounts.avatars import gravatar
from accounts.models import User
from posts.images.models import Image
from tests.support import polls
from tests.support.articles import Draft
from tests.support.authenticator import Authenticator
from tests.support.boards import said, say
from tests.support.mail import give_address
from tests.support.people import PASSWORD, Person
from tests.support.reading import refusal_on
from yolonews.core.background import events

EMAIL = "sailor@example.org"
WORD = "quokka"
ONE_PIXEL = "R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"


def close(person, erase=False):
    person.close(erase=erase)
    events.drain()


def keys_with(redis, word):
    read = {
        "string": redis.get,
        "hash": redis.hgetall,
        "set": redis.smembers,
        "zset": lambda key: redis.zrange(key, 0, -1),
        "list": lambda key: redis.lrange(key, 0, -1),
        "stream": redis.xrange,
    }
    return {key for key in redis.keys("*") if word in f"{key} {read[redis.type(key)](key)}".lower()}


@pytest.fixture
def zelda(bob, ada, mona, inbox, github, settings):
    """She has used everything, with `WORD` in all that she wrote alone."""
    settings.BOARD_SIZE = 5
    zelda = Person.join("Zelda", karma=100)
    give_address(zelda, inbox, EMAIL)
    zelda.api("POST", "auth/password-reset/", {"email": EMAIL})
    github.visit(zelda)
    zelda.send("/login/finish", password=PASSWORD)
    Authenticator(zelda)
    zelda.api("PATCH", "me/", {"about": "Private ![me](https://example.org/private.png)"})
    zelda.api("PATCH", "me/appearance/", {"css": ".private {}"})
    zelda.api("POST", "me/tokens/", {"name": "private"})
    zelda.send("/settings/mutes", kind="word", value="private")
    zelda.api("PUT", "users/bob/follow/")
    bob.api("PUT", "users/zelda/follow/")
    ada.send("/settings/mutes", kind="user", value="zelda")

    picture = f"![](https://example.org/{WORD}.png)"
    theirs = bob.submit("Theirs")
    story = zelda.submit(WORD, url=f"https://{WORD}.example.org/", text=picture, tags=[WORD])
    zelda.api("DELETE", f"posts/{zelda.submit(WORD, text=WORD)['id']}/")
    bob.comment(theirs, parent=zelda.comment(theirs, f"![](https://example.org/{WORD}.gif)"))
    bob.comment(story)
    zelda.vote(theirs)
    polls.answer(zelda, polls.accept(mona, polls.propose(zelda, WORD, [WORD, "No"])))

    say(zelda, f"{WORD}, soon off the board")
    for _ in range(settings.BOARD_SIZE):
        say(bob)
    say(zelda, WORD)

    article = Draft(zelda, WORD, WORD, tags=[WORD])
    article.add_link(title=WORD, url=f"https://example.org/{WORD}")
    say(zelda, WORD, f"news/{article.id}")
    article.publish(ada)
    Draft(zelda, WORD, WORD).lock(zelda)
    zelda.api("POST", f"posts/{zelda.submit(WORD, text=WORD)['id']}/convert/")
    joint = Draft(bob)
    bob.api("PUT", f"{joint.route}invited/zelda/")
    joint.edit(zelda)
    events.drain()
    return zelda


@pytest.mark.parametrize("erase", [False, True])
def test_the_store_forgets_the_person(zelda, redis, erase):
    hashed = hashlib.sha256(EMAIL.encode()).hexdigest()

    close(zelda, erase)

    for word in ("zelda", EMAIL, hashed, "octocat", "private"):
        assert keys_with(redis, word) - {"audit.log"} == set(), word
    assert bool(keys_with(redis, WORD) - {"audit.log"}) != erase


def test_the_clean_up_can_run_twice(zelda, bob, redis):
    close(zelda, erase=True)
    before = bob.results("posts/"), said(bob), redis.get("push/id")

    User.objects.finish_closing(zelda.id, "Zelda", True)

    assert (bob.results("posts/"), said(bob), redis.get("push/id")) == before


@pytest.mark.parametrize("erase", [False, True])
def test_every_page_still_opens_without_the_name(zelda, bob, ada, redis, erase):
    ids = [key.removeprefix("post:") for key in redis.keys("post:*")]
    paths = ["/", "/comments", "/board", "/newsroom", "/polls", "/timeline", "/dashboard", "/rss"]
    paths += ["/tags", f"/search?q={WORD}", f"/users/former-{zelda.id}", "/users/bob/followers"]
    paths += [f"/{place}/{id_}" for id_ in ids for place in ("posts", "newsroom")]
    for path in paths:
        bob.browser.get(path, follow=True)  # fills the caches

    close(zelda, erase)

    for person in (bob, ada):
        for path in paths:
            answer = person.browser.get(path, follow=True)
            assert answer.status_code in (200, 403, 404, 410), path
            assert "zelda" not in answer.text.lower(), path
            assert not erase or "search" in path or WORD not in answer.text, path


def test_what_was_written_stays_under_a_meaningless_name(alice, bob):
    post = alice.submit("Tides")
    alice.comment(post, "Mine")
    alice.vote(theirs := bob.submit())
    say(alice, "Hello")

    close(alice)

    former = f"former-{alice.id}"
    kept, (comment,) = bob.api("GET", f"posts/{post['id']}/"), bob.results("comments/")
    assert (kept["title"], kept["author"], comment["author"]) == ("Tides", former, former)
    assert [(m["author"], m["text"]) for m in bob.results("boards/free/messages/")] == [
        (former, "Hello")
    ]
    assert bob.api("GET", f"posts/{theirs['id']}/")["score"] == 2


def test_erasing_takes_back_votes_and_spares_the_words_of_others(alice, bob):
    theirs = bob.submit()
    alice.vote(theirs)
    bob.comment(theirs, "An answer", alice.comment(theirs))
    joint = Draft(alice)
    alice.api("PUT", f"{joint.route}invited/bob/")
    joint.edit(bob, "By bob.")

    close(alice, erase=True)

    assert bob.api("GET", f"posts/{theirs['id']}/")["score"] == 1
    assert [comment["text"] for comment in bob.results("comments/")] == ["An answer"]
    assert joint.read(bob)["paragraphs"][0]["text"] == "By bob."


def test_a_name_that_is_also_a_word_changes_only_where_it_is_the_name(bob):
    article, the = Draft(bob), Person.join("the")
    bob.api("PUT", f"{article.route}invited/the/")
    article.submit()

    close(the)

    invited, submitted = said(bob, f"news/{article.id}")
    assert (invited, submitted.endswith(" the article.")) == (f"bob invited former-{the.id}.", True)


def test_whoever_muted_them_still_does(alice, bob):
    alice.submit()
    bob.send("/settings/mutes", kind="user", value="alice")

    close(alice)

    assert bob.ids("posts/") == []


def test_the_copy_of_an_avatar_is_deleted(alice, redis, monkeypatch, settings):
    answer = httpx.Response(200, content=b64decode(ONE_PIXEL))
    monkeypatch.setattr("yolonews.core.http.fetching.fetch", lambda *_, **__: answer)
    before = set(settings.IMAGE_DIR.glob("*/*"))
    alice.set_email(EMAIL)
    Image.objects.refresh(gravatar(EMAIL))
    (copy,) = set(settings.IMAGE_DIR.glob("*/*")) - before

    close(alice)

    assert not copy.exists()


def test_a_picture_that_another_member_uses_stays(alice, bob, inbox, redis):
    for person in (alice, bob):
        person.set_email(EMAIL)

    close(alice)

    (uses,) = redis.keys("img/uses/*")
    assert redis.zrange(uses, 0, -1) == ["/users/bob"]
    assert redis.exists(uses.replace("uses/", ""))


def test_the_page_asks_for_the_password_and_signs_out_everywhere(alice, visitor):
    phone, post = Person(alice.user), alice.submit()
    refused = alice.send("/settings/account", password="wrong", erase="1", status=400)
    assert "password" in refusal_on(refused)
    assert refused.css("[name=erase][checked]")
    alice.api("DELETE", "me/", {"password": "wrong"}, status=400)

    assert "is closed" in alice.send("/settings/account", password=PASSWORD, erase="1").text()
    events.drain()

    phone.api("GET", "me/", status=401)
    assert post["id"] not in visitor.ids("posts/")


def test_the_name_can_be_neither_used_nor_taken(alice, visitor):
    close(alice)

    visitor.api("GET", "users/alice/", status=404)
    visitor.api("POST", "users/", {"username": "Alice", "password": PASSWORD}, status=409)
    for name in ("alice", f"former-{alice.id}"):
        visitor.api("POST", "auth/login/", {"username": name, "password": PASSWORD}, status=401)


def test_invitations_end_with_the_account(alice, ada, visitor):
    ada.api("PATCH", "site/", {"sign_up": "invitation"})
    code = alice.api("POST", "me/invitations/")["code"]

    close(alice)

    body = {"username": "dora", "password": PASSWORD, "invitation": code}
    visitor.api("POST", "users/", body, status=403)


def test_the_last_admin_stays_and_a_moderator_leaves_the_staff(ada, mona, visitor):
    assert ada.close(status=409)["code"] == "last_admin"

    close(mona)

    assert "former" not in visitor.page("/about").text()
