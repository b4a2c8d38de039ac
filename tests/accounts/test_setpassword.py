from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.support.authenticator import Authenticator

NEW_PASSWORD = "battery staple"


@pytest.fixture
def setpassword(settings, monkeypatch):
    settings.REDIS_TIMEOUT = settings.REDIS_TIMEOUT  # commands raise it; this puts it back after

    def run(name, password=NEW_PASSWORD):
        monkeypatch.setattr("sys.stdin", StringIO(f"{password}\n"))
        call_command("setpassword", name, "--password-stdin", stdout=(output := StringIO()))
        return output.getvalue()

    return run


def test_someone_who_lost_password_and_phone_gets_back_in(setpassword, alice, visitor):
    Authenticator(alice)

    assert setpassword("ALICE") == "Set the password of alice.\n"

    alice.api("GET", "me/", status=401)
    visitor.api("POST", "auth/login/", {"username": "alice", "password": NEW_PASSWORD})


def test_it_unlocks_an_imported_account(setpassword, alice, ada, redis):
    redis.hset(f"user:{alice.id}", mapping={"status": "imported", "password": "!"})

    setpassword("alice")

    assert ada.api("PUT", "users/alice/role/", {"role": "editor"})["role"] == "editor"


def test_a_refusal_says_why(setpassword, alice, bob):
    bob.close()

    for name, password, reason in [
        ("nobody", NEW_PASSWORD, "no such user"),
        ("alice", "short", "8"),
        (f"former-{bob.id}", NEW_PASSWORD, "closed"),
    ]:
        with pytest.raises(CommandError, match=reason):
            setpassword(name, password)

    alice.api("GET", "me/")
