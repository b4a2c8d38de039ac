"""The server's share of the rules for every form."""

from io import BytesIO

from tests.support import polls
from tests.support.articles import Draft
from tests.support.authenticator import Authenticator
from tests.support.mail import give_address
from tests.support.people import PASSWORD, Person
from tests.support.reading import filled_in, refusal_on, texts
from tests.support.village import picture


def twice(person, path, **fields):
    """A double click: the browser never sees the first answer, nor its cookies."""
    fields["idempotency_key"], cookies = "k", dict(person.browser.cookies)
    person.browser.post(path, fields)
    person.browser.cookies.clear()
    person.browser.cookies.update(cookies)
    return person.send(path, **fields)


def hidden(page, name):
    return page.css_first(f"[name={name}]").attributes["value"]


def test_a_reset_that_is_sent_twice_succeeds(alice, visitor, inbox):
    give_address(alice, inbox)
    inbox.collect()
    visitor.send("/reset", email="alice")
    link = inbox.link()
    assert "alice" in visitor.page(link).css_first("main").text()

    assert not twice(visitor, link, password="a new password").css(".refusal")


def test_a_code_that_is_sent_twice_signs_in(alice, visitor):
    code = Authenticator(alice).recovery_codes[0]
    ticket = hidden(visitor.send("/login", username="alice", password=PASSWORD), "ticket")

    assert twice(visitor, "/login/code", ticket=ticket, code=code).css("[data-user=alice]")


def test_a_second_token_of_the_same_name_is_another(alice):
    for key in ("a", "b"):
        alice.send("/settings/devices", name="bot", password=PASSWORD, idempotency_key=key)

    assert len(alice.ids("me/tokens/")) == 3


def test_any_button_saves_a_corrected_title(alice, mona):
    post = alice.submit("Tieds")
    fields = {"title": "Tides", "was_title": "Tieds", "reason": "Good."}

    mona.send(f"/moderation/posts/{post['id']}", action="feature", **fields)

    assert alice.api("GET", f"posts/{post['id']}/")["title"] == "Tides"


def test_a_refused_form_does_not_publish_its_logo(ada):
    logo = BytesIO(picture())
    logo.name = "logo.png"

    ada.send("/moderation/site/look", logo=logo, css="@import 'x';" * 9000, status=400)

    assert ada.page("/").css_first(".brand img").attributes["src"].endswith("icon.svg")


def test_a_poll_is_accepted_as_it_was_seen_and_corrected(alice, mona):
    poll = polls.propose(alice)
    path = f"/polls/{poll['id']}"
    form = filled_in(mona.page(path), "seen")
    alice.api("PATCH", f"polls/{poll['id']}/", {"answers": ["Tabs", "Watches"]})

    refused = mona.send(f"/moderation{path}", value="accept", status=409, **form)
    assert "changed" in refusal_on(refused)
    again = filled_in(refused, "seen") | {"title": "Which?"}
    mona.send(f"/moderation{path}", value="accept", **again)

    assert [poll["title"] for poll in mona.results("posts/")] == ["Which?"]
    assert list(polls.votes(mona, poll)) == ["Tabs", "Watches"]


def test_a_replaced_answer_does_not_inherit_votes(alice, bob, mona):
    poll = polls.propose(alice)
    polls.accept(mona, poll)
    polls.answer(bob, poll)
    route, answers = f"polls/{poll['id']}/", {"answers": ["Emacs", "Spaces"]}

    assert mona.api("PATCH", route, answers, status=409)["code"] == "answer_has_votes"
    mona.api("PATCH", route, answers | {"changed_answers": "replaced"})

    assert polls.votes(bob, poll) == {"Emacs": 0, "Spaces": 0}


def test_a_refused_button_shows_its_page_again_with_the_reason_that_was_typed(alice, mona):
    draft = Draft(alice)
    draft.submit()
    fields = {"value": "rewrite", "reason": "Too short.", "page": draft.path}

    page = mona.send(f"/moderation/news/{draft.id}/decide", status=403, **fields)

    assert refusal_on(page)
    assert texts(page, "#decide textarea") == ["Too short."]


def test_a_banned_member_sees_why_and_can_export_and_close(alice, mona, visitor):
    mona.api("PUT", "moderation/users/alice/ban/", {"reason": "Shouting."})

    page = visitor.send("/login", username="alice", password=PASSWORD, status=403)
    ticket = hidden(page, "ticket")

    assert "Shouting." in page.text()
    assert b'"alice"' in visitor.browser.post("/login/banned", {"ticket": ticket}).content
    visitor.send("/login/banned", ticket=ticket, action="close")
    visitor.api("GET", "users/alice/", status=404)


def test_an_invitation_survives_a_detour_and_says_when_it_is_used(ada, visitor):
    ada.api("PATCH", "site/", {"sign_up": "invitation"})
    code = ada.api("POST", "me/invitations/")["code"]
    visitor.page(f"/signup?invitation={code}")
    visitor.page("/login")

    assert hidden(visitor.page("/signup"), "invitation") == code
    visitor.send("/signup", username="dave", password=PASSWORD, invitation=code)

    assert "used" in refusal_on(Person().page(f"/signup?invitation={code}"))
