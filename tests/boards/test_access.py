import pytest

from tests.support.boards import said, say
from tests.support.reading import refusal_on, texts
from yolonews.core import clock


@pytest.mark.parametrize(
    ("channel", "statuses"),
    [
        ("free", [200, 200, 200, 200]),
        ("writing", [401, 200, 200, 200]),
        ("amr", [401, 403, 403, 200]),
        ("sgl", [404, 404, 404, 404]),
        ("news/99", [404, 404, 404, 404]),
    ],
)
def test_who_reads_and_listens_to_each_board(visitor, alice, erin, mona, channel, statuses):
    for route in ("messages", "stream"):
        answers = [
            person.request("GET", f"boards/{channel}/{route}/")
            for person in (visitor, alice, erin, mona)
        ]
        assert [answer.status_code for answer in answers] == statuses


def test_only_a_member_who_may_read_a_board_writes_on_it(visitor, alice, mona):
    say(visitor, status=401)
    say(alice, channel="amr", status=403)
    alice.send("/board/amr", message="Let me in", status=403)
    say(mona, "Staff only", "amr")

    assert (said(visitor), said(mona, "amr")) == ([], ["Staff only"])


def test_each_sees_the_tabs_of_their_own_boards(visitor, alice, ada):
    tabs = [texts(person.page("/board"), ".tabs a") for person in (visitor, alice, ada)]

    assert tabs == [["free"], ["free", "writing"], ["free", "writing", "amr"]]
    assert [board["name"] for board in alice.results("boards/")] == ["free", "writing"]


def test_a_closed_event_board_stays_readable_and_can_reopen(visitor, alice, ada):
    ada.api("PUT", "boards/sgl/")
    say(alice, "Hall 2", "sgl")
    ada.api("DELETE", "boards/sgl/")

    assert say(alice, channel="sgl", status=403)["code"] == "board_closed"
    assert said(visitor, "sgl") == ["ada opened this board.", "Hall 2", "ada closed this board."]
    assert not alice.page("/board/sgl").css(".chat form")

    ada.send("/boards/open?name=sgl", value=1)
    assert say(alice, channel="sgl")["author"] == "alice"


def test_only_admins_open_and_close_boards(mona, ada):
    mona.api("PUT", "boards/sgl/", status=403)
    mona.send("/boards/open", name="sgl", status=403)
    ada.api("DELETE", "boards/sgl/", status=404)
    assert "sgl" in texts(ada.send("/boards/open", name=" SGL "), ".tabs a")
    mona.api("DELETE", "boards/sgl/", status=403)


@pytest.mark.parametrize("name", ["amr", "news/1", "index.tsv", "", "x" * 33])
def test_an_event_board_cannot_take_just_any_name(ada, name):
    ada.send("/boards/open", name=name, status=400)


def test_event_boards_are_limited(settings, ada):
    settings.MAX_EVENT_BOARDS = 1
    ada.api("PUT", "boards/one/")

    assert ada.api("PUT", "boards/two/", status=409)["code"] == "too_many_boards"


def test_a_plonked_member_reads_but_writes_nowhere_and_is_told_until_when(redis, alice):
    draft = alice.api("POST", "news/", {"title": "A draft"})
    redis.set(f"plonk/{alice.id}", 1, ex=2 * clock.DAY)

    with clock.at(1_900_000_000):
        for channel in ("free", "writing", f"news/{draft['id']}"):
            refusal = say(alice, channel=channel, status=403)
            assert refusal["code"] == "plonked"
            assert "until Mar 19, 2030, 5:46\u202fPM UTC" in refusal["detail"]
            assert said(alice, channel) == []
    page = alice.send("/board", message="My words", status=403)

    assert "until" in refusal_on(page)
    assert page.css_first("[name=message]").attributes["value"] == "My words"
