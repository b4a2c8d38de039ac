import pytest

from tests.support.concurrency import at_once
from tests.support.polls import accept, answer, propose, votes
from tests.support.reading import refusal_on, texts


@pytest.mark.parametrize(("count", "status"), [(1, 400), (2, 201), (20, 201), (21, 400)])
def test_a_poll_has_two_to_twenty_answers(alice, count, status):
    propose(alice, answers=[f"Answer {n}" for n in range(count)], status=status)


@pytest.mark.parametrize("answers", [["Yes", " "], ["Yes", "Yes "], ["Yes", "x" * 201], "Yes"])
def test_empty_equal_or_long_answers_are_refused(alice, answers):
    assert list(propose(alice, answers=answers, status=400)["fields"]) == ["answers"]


def test_a_repeated_proposal_makes_one_poll(alice):
    first, again = (propose(alice, **{"Idempotency-Key": "k"}) for _ in range(2))

    assert alice.ids("polls/?state=candidate") == [first["id"]] == [again["id"]]


def test_only_its_author_and_staff_see_a_proposal(visitor, alice, bob, mona):
    propose(visitor, status=401)
    poll = propose(alice)

    for person in (visitor, bob):
        person.api("GET", f"polls/{poll['id']}/", status=404)
        answer(person, poll, status=404)
        person.page(f"/polls/{poll['id']}", status=404)
        assert person.ids("polls/") == person.ids("posts/?sort=latest") == []
        assert poll["title"] not in person.page("/polls").text()
    assert bob.ids("polls/?state=candidate") == []
    assert mona.ids("polls/?state=candidate") == [poll["id"]]
    assert answer(alice, poll, status=403)["code"] == "poll_closed"


def test_a_poll_is_proposed_and_accepted_through_pages(visitor, alice, mona):
    refused = alice.send("/polls/new", title="Tea?", answers="Yes", status=400)
    assert "2 to 20" in refusal_on(refused)
    assert texts(refused, "textarea") == ["Yes"]

    waiting = alice.send("/polls/new", title="Tea?", answers="Yes\r\n\r\nNo\r\n")
    assert "waiting for a moderator" in waiting.text()
    mona.send(
        mona.page("/moderation").css_first("[value=accept]").attrs["formaction"], value="accept"
    )

    assert texts(visitor.page("/"), ".ballot label") == ["Yes", "No"]


def test_only_moderators_decide(alice, erin):
    poll = propose(alice)

    for person in (alice, erin):
        accept(person, poll, status=403)
        person.api("POST", f"moderation/polls/{poll['id']}/refuse/", status=403)
        person.send(f"/moderation/polls/{poll['id']}", value="accept", status=403)


def test_a_form_without_a_decision_decides_nothing(alice, mona):
    poll = propose(alice)

    mona.send(f"/moderation/polls/{poll['id']}", status=400)

    assert alice.api("GET", f"polls/{poll['id']}/")["state"] == "candidate"


def test_a_refusal_is_final_and_its_author_sees_why(visitor, alice, mona):
    poll = propose(alice)

    mona.api("POST", f"moderation/polls/{poll['id']}/refuse/", {"reason": "Asked last week."})

    assert "Asked last week." in alice.page(f"/polls/{poll['id']}").text()
    assert accept(mona, poll, status=409)["code"] == "already_decided"
    visitor.api("GET", f"polls/{poll['id']}/", status=404)


def test_simultaneous_decisions_have_one_winner(alice, mona):
    route = f"moderation/polls/{propose(alice)['id']}/accept/"

    statuses = at_once(4, lambda n: mona.request("POST", route).status_code)

    assert sorted(statuses) == [200, 409, 409, 409]
    assert [entry["action"] for entry in mona.results("moderation/log/")] == ["accepted"]


def test_accepting_another_archives_the_current_one(poll, visitor, bob, mona):
    answer(visitor, poll)
    newer = accept(mona, propose(bob, "Tea?", ["Yes", "No"]))

    listed = [(each["id"], each["is_current"]) for each in visitor.results("polls/")]
    assert listed == [(newer["id"], True), (poll["id"], False)]
    assert texts(visitor.page("/"), ".ballot label") == ["Yes", "No"]
    assert answer(bob, poll, status=403)["code"] == "poll_closed"
    assert not bob.page(poll["path"]).css(".ballot")
    assert votes(visitor, poll) == {"Tabs": 1, "Spaces": 0}


def test_a_poll_takes_votes_and_comments_like_any_post(poll, visitor, carol):
    carol.vote(poll)
    carol.comment(poll)

    (listed,) = visitor.results("posts/?sort=latest")
    assert (listed["kind"], listed["score"], listed["comment_count"]) == ("poll", 2, 1)


def test_a_deleted_poll_leaves_the_home_page(poll, visitor, alice):
    alice.api("DELETE", f"posts/{poll['id']}/")

    assert not visitor.page("/").css(".ballot")
    assert not visitor.page(poll["path"]).css(".results")
    answer(visitor, poll, status=404)
