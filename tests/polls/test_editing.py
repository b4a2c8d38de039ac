from tests.support.polls import accept, answer, propose, votes


def edit(person, poll, status=None, **changes):
    return person.api("PATCH", f"polls/{poll['id']}/", changes, status=status)


def test_its_author_edits_a_poll_until_it_is_accepted_and_then_only_staff(alice, erin, mona):
    poll = propose(alice)
    assert edit(alice, poll, title="Which?")["title"] == "Which?"
    accept(mona, poll)

    for person in (alice, erin):
        edit(person, poll, title="Mine", status=403)
        person.api("PATCH", f"posts/{poll['id']}/", {"title": "Mine"}, status=403)
        person.send(f"/polls/{poll['id']}", title="Mine", answers="a\nb", status=403)
    mona.send(f"/polls/{poll['id']}", title="Which one?", answers="Tabs\nSpaces")

    assert alice.api("GET", f"polls/{poll['id']}/")["title"] == "Which one?"


def test_answers_keep_their_votes_when_moved_or_reworded(poll, bob, mona):
    answer(bob, poll)

    edit(mona, poll, answers=["Spaces", "Both", "Tabs"])
    assert list(votes(bob, poll).items()) == [("Spaces", 0), ("Both", 0), ("Tabs", 1)]
    edit(mona, poll, answers=["Spaces", "Both", "Real tabs"], status=409)
    edit(mona, poll, answers=["Spaces", "Both", "Real tabs"], changed_answers="reworded")

    assert votes(bob, poll)["Real tabs"] == 1
    answer(bob, poll, 1, status=409)


def test_only_an_answer_without_votes_can_be_dropped(poll, bob, mona):
    edit(mona, poll, answers=["Tabs", "Spaces", "Both"])
    answer(bob, poll)

    assert edit(mona, poll, answers=["Spaces", "Both"], status=409)["code"] == "answer_has_votes"
    edit(mona, poll, answers=["Tabs", "Both"])

    assert votes(bob, poll) == {"Tabs": 1, "Both": 0}
