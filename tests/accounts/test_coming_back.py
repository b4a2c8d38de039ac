"""Signing in, out and up at awkward moments."""

from django.test import Client

from tests.support.moderating import remove
from tests.support.people import PASSWORD, Person
from tests.support.reading import filled_in, refusal_on, texts
from yolonews.core.background import events


def test_signing_in_leads_back_to_a_page_but_not_to_a_form(visitor):
    for referrer, expected in {
        "http://testserver/latest?language=fr": "/latest?language=fr",
        "http://testserver/reset": "/",
        "http://[": "/",
        "http://elsewhere.example/latest": "/",
    }.items():
        html = visitor.browser.get("/login", headers={"Referer": referrer}).content.decode()
        assert f'name="next" value="{expected}"' in html


def test_signing_out_needs_no_fresh_token_but_only_from_this_site(alice):
    browser = Client(enforce_csrf_checks=True)
    browser.cookies = alice.browser.cookies

    assert (
        browser.post("/logout", headers={"Origin": "http://elsewhere.example"}).status_code == 403
    )
    assert browser.post("/logout", headers={"Origin": "http://testserver"}).status_code == 302


def test_an_invitation_from_someone_since_banned_lets_one_apply(ada, mona, alice, visitor):
    ada.api("PATCH", "site/", {"sign_up": "application"})
    code = alice.api("POST", "me/invitations/")["code"]
    mona.api("PUT", "moderation/users/alice/ban/", {"reason": "Spam."})

    page = visitor.page(f"/signup?invitation={code}")

    assert refusal_on(page)
    assert page.css("[name=answer]")


def test_a_rejected_applicants_name_is_free_again(ada):
    ada.api("PATCH", "site/", {"sign_up": "application"})
    form = {"username": "nina", "password": PASSWORD, "email": "n@example.org", "answer": "Hi"}
    Person().send("/signup", **form)
    [item] = ada.results("moderation/queue/")
    ada.api("POST", "moderation/queue/", {"items": [item["key"]], "action": "reject"})
    events.drain()

    Person().send("/signup", **form)

    assert len(ada.results("moderation/queue/")) == 1


def test_a_later_removal_does_not_hide_an_appeal(alice, mona, visitor):
    post = alice.submit("Tides")
    mona.api("PUT", "moderation/users/alice/ban/", {"reason": "Shouting."})
    Person().api(
        "POST", "auth/banned/appeal/", {"username": "alice", "password": PASSWORD, "text": "Why?"}
    )
    remove(mona, "post", post)

    banned = visitor.send("/login", username="alice", password=PASSWORD, status=403)
    page = visitor.send("/login/banned/appeal", ticket=filled_in(banned, "ticket")["ticket"])

    assert banned.css("#answer-waits")
    assert "Why?" in texts(page, ".letter .prose")
    assert texts(page, "main h2")[-1].startswith("Tides")


def test_nobody_writes_to_someone_whom_they_have_muted(alice, bob):
    talk = alice.api("POST", "conversations/", {"to": "bob", "subject": "Tea", "text": "At five?"})
    alice.api("PUT", "me/mutes/user/bob/")

    refusal = alice.api(
        "POST", f"conversations/{talk['id']}/messages/", {"text": "Well?"}, status=403
    )

    assert refusal["code"] == "recipient_muted"


def test_a_missing_page_is_in_the_members_language(alice):
    alice.api("PATCH", "me/preferences/", {"language": "fr"})

    assert "rien à cette adresse" in alice.page("/no/such/page", status=404).text()
