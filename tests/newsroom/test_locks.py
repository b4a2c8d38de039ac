import pytest

from tests.support.concurrency import at_once
from tests.support.people import Person
from tests.support.reading import texts


@pytest.mark.parametrize(
    ("part", "key", "seconds"),
    [("links/1/", "l/1", 300), ("paragraphs/1/", "p/1", 1200), ("", "reorganize", 1800)],
)
def test_a_lock_lasts_its_time_and_is_renewed(redis, draft, carol, part, key, seconds):
    draft.add_link()
    name = f"locks/{draft.id}/{key}"

    draft.lock(carol, part)
    assert (redis.get(name), draft.holders) == (str(carol.id), {key: "carol"})
    redis.expire(name, 30)
    draft.lock(carol, part)

    assert redis.ttl(name) == pytest.approx(seconds, abs=60)


@pytest.mark.parametrize("parts", [["paragraphs/1/"], ["paragraphs/1/", ""]])
def test_twenty_simultaneous_claims_have_one_winner(draft, parts):
    people = [Person.join(f"writer{n}", karma=5) for n in range(20)]

    answers = at_once(
        20, lambda n: people[n].request("PUT", f"{draft.route}{parts[n % len(parts)]}lock/")
    )

    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 19
    assert {answer.json()["holder"] for answer in answers} == set(draft.holders.values())


def test_a_lock_keeps_others_from_its_part_only_until_it_is_saved(draft, alice, carol):
    draft.lock(carol)

    refusal = draft.edit(alice, status=409)
    assert (refusal["code"], refusal["holder"]) == ("locked", "carol")
    alice.api("DELETE", f"{draft.route}paragraphs/1/", status=409)
    draft.edit(alice, "Mine.", 2)
    assert texts(alice.page(draft.path), "#part-p-1 .kind") == ["carol is editing"]
    draft.edit(carol, "Hers.")

    assert (draft.texts, draft.holders) == (["Hers.", "Mine."], {})


@pytest.mark.parametrize("part", ["paragraphs/1/", "links/1/"])
def test_reorganizing_is_excluded_by_other_peoples_locks(draft, alice, carol, part):
    draft.add_link()
    draft.lock(carol, part)

    draft.lock(alice, "", status=409)
    alice.api("PATCH", draft.route, {"text": "All mine."}, status=409)
    alice.api("POST", f"{draft.route}revisions/1/restore/", status=409)

    assert draft.lock(carol, "")["holder"] == "carol"


def test_reorganizing_excludes_everyone_else(draft, alice, carol):
    draft.add_link()
    draft.lock(carol, "")

    assert "carol is reorganizing" in draft.lock(alice, status=409)["detail"]
    draft.lock(alice, "links/1/", status=409)
    draft.add_link(status=409)
    alice.api("POST", f"{draft.route}paragraphs/", {"text": "More."}, status=409)


def test_a_lock_goes_with_a_paragraph_that_its_holder_reorganizes_away(draft, alice, carol):
    draft.lock(carol, "paragraphs/2/")

    carol.api("PATCH", draft.route, {"text": "First."})

    assert draft.holders == {}
    assert draft.lock(alice, "")["holder"] == "alice"


@pytest.mark.parametrize(
    ("name", "status"), [("carol", 204), ("alice", 204), ("erin", 204), ("mona", 204), ("bob", 403)]
)
def test_who_may_end_a_lock(request, draft, carol, name, status):
    draft.lock(carol)

    draft.unlock(request.getfixturevalue(name), status=status)

    assert bool(draft.holders) == (status == 403)


def test_what_does_not_exist_has_no_lock(draft, alice):
    draft.lock(alice, "paragraphs/9/", status=404)
    draft.lock(alice, "links/9/", status=404)


def test_submitting_over_anothers_lock_takes_a_second_word(draft, alice, carol):
    draft.lock(carol)

    assert draft.submit(status=409)["holder"] == "carol"
    assert "carol is still editing" in alice.send(f"{draft.path}/submit", status=409).text()
    alice.send(f"{draft.path}/submit", force=1)

    assert (draft.read()["state"], draft.holders) == ("candidate", {})


def test_publishing_does_too_but_ones_own_lock_is_no_obstacle(draft, alice, mona, ada):
    draft.lock(alice)
    draft.submit()
    draft.lock(mona)

    assert draft.decide(ada, "accept", status=409)["holder"] == "mona"
    assert draft.decide(ada, "accept", force=True)["state"] == "published"
