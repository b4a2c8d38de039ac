import pytest

from tests.support import polls
from tests.support.articles import Draft
from tests.support.people import PASSWORD, Person
from tests.support.reading import refusal_on, texts

SCOPES = {"read", "write", "messages", "moderate", "account"}


def holder_of(token):
    person = Person()
    person.token = person.browser.cookies["auth"] = token
    return person


def script_of(owner, *scopes):
    return holder_of(owner.api("POST", "me/tokens/", {"name": "bot", "scopes": scopes})["token"])


@pytest.mark.parametrize(
    ("scope", "method", "route", "body"),
    [
        ("read", "GET", "feed/", None),
        ("read", "GET", "me/", None),
        ("write", "POST", "boards/free/messages/", {"text": "Hello"}),
        ("moderate", "GET", "moderation/reports/", None),
        ("moderate", "PATCH", "site/", {"name": "Mine"}),
        ("account", "PATCH", "me/", {"about": "Mine now"}),
        ("account", "GET", "me/export/", None),
        ("account", "GET", "me/feed-address/", None),
        ("account", "GET", "me/tokens/", None),
        ("account", "POST", "me/two-factor/", None),
        (
            "account",
            "POST",
            "me/password/",
            {"current_password": PASSWORD, "new_password": PASSWORD},
        ),
        ("account", "POST", "auth/logout-everywhere/", None),
    ],
)
def test_an_operation_takes_its_scope_and_no_other(ada, scope, method, route, body):
    refusal = script_of(ada, *SCOPES - {scope}).api(method, route, body, status=403)

    assert refusal["code"] == "insufficient_scope"
    script_of(ada, scope).api(method, route, body)


def test_a_chat_relay_cannot_close_the_account_but_can_sign_out(alice):
    relay = script_of(alice, "read", "write")

    relay.close(status=403)
    relay.api("POST", "auth/logout/")


def test_without_moderate_a_token_has_a_members_rights_everywhere(ada, alice):
    relay, poll = script_of(ada, "read", "write"), polls.accept(ada, polls.propose(alice))
    (article := Draft(alice)).publish(ada)

    assert relay.api("GET", "me/")["role"] == "admin"
    assert relay.api("GET", "boards/amr/messages/", status=403)["code"] == "insufficient_scope"
    relay.api("GET", "stream/?channels=amr", status=403)
    relay.api("PATCH", f"polls/{poll['id']}/", {"title": "Mine"}, status=403)
    article.edit(relay, status=403)
    assert (
        relay.browser.get(
            "/metrics", headers={"Authorization": f"Bearer {relay.token}"}
        ).status_code
        == 403
    )


def test_a_scope_gives_no_role(alice):
    refusal = script_of(alice, "moderate").api("GET", "moderation/reports/", status=403)

    assert refusal["code"] == "forbidden"


def test_a_token_with_scopes_opens_no_page_as_a_cookie(ada):
    relay = script_of(ada, "read", "write")

    assert texts(relay.page("/moderation/site"), "h1") == ["Sign in"]
    assert relay.browser.get("/api/me/export/").status_code == 403


def test_a_token_hands_on_no_more_than_it_has(ada):
    keeper = script_of(ada, "read", "account")

    keeper.api("POST", "me/tokens/", {"name": "More", "scopes": ["moderate"]}, status=403)

    assert keeper.api("POST", "me/tokens/", {"name": "Same"})["scopes"] == ["read"]


def test_a_token_made_without_scopes_reads_and_writes(ada):
    made = ada.api("POST", "me/tokens/", {"name": "Script"})
    script = holder_of(made["token"])

    assert made["scopes"] == ["read", "write"]
    script.submit()
    script.api("PATCH", "site/", {"name": "Harbour"}, status=403)
    script.set_email("ada@example.org", status=403)


@pytest.mark.parametrize("scopes", [[], ["everything"], "read"])
def test_scopes_must_be_known_ones(alice, scopes):
    body = {"name": "bot", "scopes": scopes}

    assert "scopes" in alice.api("POST", "me/tokens/", body, status=400)["fields"]


def test_the_page_starts_from_read_and_write_and_guards_account(alice):
    path = "/settings/devices"
    ticked = [box.attributes["value"] for box in alice.page(path).css("[name=scopes][checked]")]
    assert ticked == ["read", "write"]

    assert "at least one" in refusal_on(alice.send(path, name="None", scopes="", status=400))
    alice.send(path, name="All", scopes=["read", "account"], status=400)
    alice.send(path, name="All", scopes=["read", "account"], password=PASSWORD)
    page = alice.send(path, name="Relay", scopes=ticked)

    listed = {token["name"]: token["scopes"] for token in alice.results("me/tokens/")}
    assert listed == {"": None, "All": ["read", "account"], "Relay": ticked}
    assert "read, write" in page.text()


def test_without_moderate_staff_neither_vote_down_nor_undo_a_correction(ada, mona, alice, visitor):
    script, post = script_of(mona, "read", "write"), mona.submit("Shouting")
    ada.api("PATCH", f"moderation/posts/{post['id']}/", {"title": "Calm"})

    assert script.vote(alice.submit(), -1, status=403)["code"] == "not_enough_karma"
    script.api("PATCH", f"posts/{post['id']}/", {"title": "Shouting"}, status=403)

    mona.api("PATCH", f"posts/{post['id']}/", {"title": "Shouting"})
    newest = visitor.results("moderation/log/")[0]
    assert (newest["actor"], newest["action"]) == ("mona", "edited")
