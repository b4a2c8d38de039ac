import pytest

from accounts.models import User
from tests.accounts.test_member_data import content_of
from tests.support.mail import give_address, link_in, text_of
from tests.support.people import PASSWORD, Person
from tests.support.village import Village
from yolonews.core import clock
from yolonews.core.background import events
from yolonews.core.store import keyspace


def rename(person, name, **options):
    return person.api("PATCH", "me/", {"username": name, "password": PASSWORD}, **options)


def as_admin(ada, method, route, status=None, **body):
    return ada.api(
        method, f"moderation/users/{route}/", {"password": PASSWORD, **body}, status=status
    )


@pytest.mark.parametrize("name", ["alice", "mona"])
def test_the_old_name_stays_only_where_it_is_history(name, redis):
    village = Village()
    village.people["bob"].api("PUT", f"me/mutes/user/{name}/")
    rename(village.people[name], "Zed")
    events.drain()

    holders = {
        keyspace.identify(key)[0].name
        for key in redis.scan_iter()
        if name in f"{key} {content_of(redis, key)}".replace(f"{name}@", "")
    }

    history = {
        "audit_log",
        "user_history",
        "push_log",
        "former_names",
        "user",
        "evidence",
        "outside_tasks",
    }
    assert holders - history == set()


def test_the_old_name_leads_to_the_new_and_stays_reserved(alice, bob, visitor):
    post = alice.submit("Zeppelin")
    bob.comment(bob.submit(), "Look, @alice")
    rename(alice, "alicia")
    events.drain()

    assert visitor.browser.get("/users/alice")["Location"] == "/users/alicia"
    assert visitor.api("GET", "users/alice/")["username"] == "alicia"
    assert visitor.api("GET", f"posts/{post['id']}/")["author"] == "alicia"
    assert visitor.ids("search/?q=by:alicia") == [post["id"]]
    assert len(alice.results("me/notifications/")) == 1
    rename(bob, "Alice", status=409)
    visitor.api("POST", "auth/login/", {"username": "alicia", "password": PASSWORD})


def test_it_takes_the_password_and_is_rare_and_can_be_undone(alice, settings):
    alice.api("PATCH", "me/", {"username": "alicia"}, status=400)
    rename(alice, "alicia")
    assert rename(alice, "alice", status=403)["code"] == "renamed_recently"
    with clock.at(clock.now() + settings.RENAME_INTERVAL + 1):
        assert User.objects.rename(alice.user, alice.user, "alice").username == "alice"
    assert User.objects.formerly_named("alicia").id == alice.id


def test_no_field_is_ignored(alice):
    post = alice.submit()

    assert list(alice.api("PATCH", "me/", {"about": "Hi", "karma": 9}, status=400)["fields"]) == [
        "karma"
    ]
    assert list(alice.api("PUT", f"posts/{post['id']}/read/", {"a": 1}, status=400)["fields"]) == [
        "a"
    ]
    assert alice.user.about == ""


def test_an_admin_lets_a_member_back_in_and_the_old_address_is_told(ada, alice, inbox, redis):
    give_address(alice, inbox)
    redis.hset(f"user:{alice.id}", mapping={"totp": "A" * 32, "totpStep": 0})
    as_admin(ada, "PATCH", "alice", 400, email="new@example.org", password="wrong")

    assert [u["username"] for u in ada.results("moderation/users/?email=ALICE@example.org")] == [
        "alice"
    ]
    assert as_admin(ada, "POST", "alice/address")["email"] == "alice@example.org"
    as_admin(ada, "DELETE", "alice/two-factor")
    as_admin(ada, "PATCH", "alice", username="alicia", email="new@example.org")
    assert [mail["To"] for mail in inbox.collect()] == ["alice@example.org"] * 4
    as_admin(ada, "POST", "alicia/reset")
    [link] = [link_in(text_of(mail)) for mail in inbox.collect() if "/reset/" in text_of(mail)]
    Person().send(link, password="another one")

    Person().api("POST", "auth/login/", {"username": "new@example.org", "password": "another one"})
    assert len(ada.results("moderation/users/alicia/history/")) == 5
    assert "factor" not in str(Person().results("moderation/log/"))


def test_an_address_that_was_never_confirmed_is_found(ada, alice):
    alice.set_email("alcie@example.org")

    assert (
        ada.browser.get("/moderation/users?name=alcie@example.org")["Location"]
        == "/moderation/users/alice"
    )
