from ipaddress import ip_network

import pytest
from django.test import Client

from tests.support.concurrency import at_once
from tests.support.polls import accept, answer, propose, votes
from tests.support.reading import texts
from yolonews.core import clock


def answer_from(address, poll, **headers):
    return (
        Client(enforce_csrf_checks=True)
        .post(
            f"/api/polls/{poll['id']}/answer/",
            {"answer_id": poll["answers"][0]["id"]},
            "application/json",
            headers=headers,
            REMOTE_ADDR=address,
        )
        .status_code
    )


def test_a_visitor_answers_once_per_address_and_day(redis, poll, visitor):
    key = f"polls/{poll['id']}/192.0.2.1"

    statuses = [answer_from(address, poll) for address in ("192.0.2.1", "192.0.2.1", "192.0.2.2")]
    assert statuses == [200, 409, 200]
    assert redis.ttl(key) == pytest.approx(clock.DAY, abs=600)
    redis.delete(key)

    assert answer_from("192.0.2.1", poll) == 200
    assert votes(visitor, poll) == {"Tabs": 3, "Spaces": 0}


def test_ipv6_addresses_count_by_their_64(poll):
    addresses = ("2001:db8:0:1::1", "2001:db8:0:1:ffff::2", "2001:db8:0:2::1")

    assert [answer_from(address, poll) for address in addresses] == [200, 409, 200]


@pytest.mark.parametrize(("peer", "second"), [("192.0.2.9", 200), ("192.0.2.1", 409)])
def test_forwarded_addresses_count_only_from_a_trusted_proxy(settings, poll, peer, second):
    settings.TRUSTED_PROXIES = [ip_network("192.0.2.9")]

    statuses = [answer_from(peer, poll, **{"X-Forwarded-For": f"198.51.100.{n}"}) for n in (1, 2)]

    assert statuses == [200, second]


@pytest.mark.parametrize("who", ["visitor", "bob"])
def test_fifty_simultaneous_answers_count_once(request, poll, who):
    person, route = request.getfixturevalue(who), f"polls/{poll['id']}/answer/"
    choices = [{"answer_id": each["id"]} for each in poll["answers"]]

    statuses = at_once(50, lambda n: person.request("POST", route, choices[n % 2]).status_code)

    assert sorted(statuses) == [200] + [409] * 49
    assert sum(votes(person, poll).values()) == 1


def test_a_member_answers_once_for_good_whoever_shares_the_address(poll, visitor, alice, bob):
    answer(alice, poll)
    answer(visitor, poll)
    assert answer(bob, poll, 1)["my_answer"] == poll["answers"][1]["id"]

    with clock.at(clock.now() + 2 * clock.DAY):
        assert answer(bob, poll, status=409)["code"] == "already_answered"
    assert votes(visitor, poll) == {"Tabs": 2, "Spaces": 1}


def test_another_polls_answer_is_refused_and_uses_up_nothing(poll, visitor, bob, mona):
    newer = accept(mona, propose(bob, "Tea?", ["Yes", "No"]))

    answer(visitor, {**newer, "answers": poll["answers"]}, status=400)

    assert answer(visitor, newer)["answers"][0]["votes"] == 1


def test_another_site_cannot_answer_for_its_readers(poll, visitor, bob):
    path, form = f"/polls/{poll['id']}/answer", {"answer_id": poll["answers"][0]["id"]}
    browser, origin = Client(enforce_csrf_checks=True), {"Origin": "https://elsewhere.example"}

    assert answer_from("192.0.2.1", poll, **origin) == 403
    assert browser.post(path, form, headers=origin).status_code == 403
    browser.cookies["auth"] = bob.token
    assert browser.post(path, form).status_code == 403


def test_the_form_leads_to_the_results_as_bars(poll, visitor, alice, bob):
    path, tabs = f"/polls/{poll['id']}/answer", poll["answers"][0]["id"]
    answer(alice, poll, 1)

    assert texts(visitor.send(path), ".notice") == ["Choose one of the answers."]
    assert texts(visitor.send(path, answer_id=tabs), ".notice") == ["Your answer is counted."]
    assert "has answered today" in visitor.send(path, answer_id=tabs).text()
    bob.send(path, answer_id=tabs)

    home = bob.page("/")
    assert not home.css(".ballot [name=answer_id]")
    assert texts(home, ".results span[dir]") == ["Tabs your answer", "Spaces"]
    assert texts(home, ".results small") == ["67% · 2", "33% · 1"]
    bars = [(bar.attrs["value"], bar.attrs["max"]) for bar in home.css("progress")]
    assert bars == [("2", "3"), ("1", "3")]
