import pytest

from tests.support.people import Person
from tests.support.reading import texts


def test_a_visitor_neither_starts_nor_edits_a_draft(draft, visitor):
    visitor.api("POST", "news/", {"title": "Mine"}, status=401)
    draft.edit(visitor, status=401)


@pytest.mark.parametrize("name", ["alice", "erin", "mona", "ada"])
def test_the_author_editors_and_staff_edit_and_submit_without_karma(request, draft, name):
    person = request.getfixturevalue(name)

    draft.edit(person)

    assert draft.submit(person)["state"] == "candidate"


def test_others_need_five_karma(draft):
    refusal = draft.edit(Person.join("four", karma=4), status=403)
    draft.edit(Person.join("five", karma=5))

    assert refusal["code"] == "not_enough_karma"
    assert draft.read()["writers"] == ["alice", "five"]


def test_an_invitation_lets_one_edit_until_it_is_taken_back(draft, alice, bob, carol):
    carol.api("PUT", f"{draft.route}invited/bob/", status=403)
    draft.lock(bob, status=403)

    alice.send(f"{draft.path}/invite", name="BOB")
    assert bob.ids("me/articles/") == [draft.id]
    draft.edit(bob)
    alice.api("DELETE", f"{draft.route}invited/bob/")

    draft.edit(bob, "Again.", status=403)


def test_inviting_nobody_or_too_many_says_so(settings, draft, alice, bob):
    settings.MAX_INVITED = 0

    page = alice.send(f"{draft.path}/invite", name="nobody", page=draft.path, status=400)

    assert texts(page, ".notice") == ["Nobody here is called nobody."]
    assert alice.api("PUT", f"{draft.route}invited/bob/", status=409)["code"] == "too_many_invited"


def test_nobody_under_a_block_writes(redis, draft, alice):
    draft.edit(alice)
    redis.set(f"block/{alice.id}", 1, ex=1000)

    refusals = [
        alice.api("POST", "news/", {"title": "Another"}, status=403),
        alice.api("POST", f"{draft.route}revisions/1/restore/", status=403),
        draft.edit(alice, "Again.", status=403),
        draft.add_link(status=403),
        draft.lock(alice, status=403),
        draft.submit(status=403),
    ]

    assert {refusal["code"] for refusal in refusals} == {"blocked"}


def test_a_fellow_writer_neither_submits_nor_discards(draft, carol):
    draft.edit(carol)

    draft.submit(carol, status=403)
    carol.api("POST", f"{draft.route}discard/", status=403)


def test_a_discarded_draft_is_over(draft, alice, bob, erin, mona):
    assert "is now discarded" in erin.send(f"{draft.path}/discard").text()

    assert bob.ids("news/") == []
    draft.edit(mona, status=403)
    draft.submit(status=409)


def test_an_article_without_text_is_not_submitted(draft, alice):
    alice.api("PATCH", draft.route, {"text": ""})

    assert "text" in draft.submit(status=400)["fields"]


@pytest.mark.parametrize("published", [False, True])
def test_once_submitted_only_staff_edit_it(candidate, alice, mona, ada, published):
    if published:
        candidate.decide(ada, "accept")

    assert candidate.edit(alice, status=403)["code"] == "not_a_draft"
    candidate.add_link(status=403)
    candidate.lock(alice, status=403)
    alice.api("POST", f"{candidate.route}revisions/1/restore/", status=403)
    assert alice.request("PATCH", f"posts/{candidate.id}/", {"text": "x"}).status_code in (403, 404)
    alice.api("POST", f"{candidate.route}discard/", status=409)
    candidate.edit(mona)

    assert candidate.texts == ["Changed.", "Second."]
