from xml.etree import ElementTree

import pytest
from django.test import Client

from tests.support.boards import said, say
from yolonews.core import clock


@pytest.fixture
def client():
    return Client(enforce_csrf_checks=True)


@pytest.fixture
def messages(alice, bob):
    with clock.at(1_900_000_000):
        say(alice, "Déjà **vu** &#9;<&>", **{"User-Agent": "Coin\tCoin"})
        say(bob, "17:46:40 two\nlines")
        say(bob, "Elsewhere", "writing")


def test_tsv_has_a_line_for_each_message_oldest_first(client, messages):
    response = client.get("/board/index.tsv")

    assert response["Content-Type"] == "text/tab-separated-values; charset=utf-8"
    assert response.content.decode() == (
        "1\t20300317174640\tCoin Coin\talice\tDéjà <b>vu</b>  &lt;&amp;&gt;\n"
        "2\t20300317174640\t\tbob\t17:46:40 two lines\n"
    )


def test_xml_has_a_post_for_each_message_newest_first(settings, client, messages):
    board = ElementTree.fromstring(client.get("/board/index.xml").content)

    assert (board.tag, board.attrib) == ("board", {"site": settings.SITE_URL, "timezone": "UTC"})
    assert [post.attrib for post in board] == [{"id": n, "time": "20300317174640"} for n in "21"]
    assert {field.tag: field.text for field in board[1]} == {
        "info": "Coin Coin",
        "message": "Déjà <b>vu</b>  &lt;&amp;&gt;",
        "login": "alice",
    }


def test_both_start_after_last_id(client, messages):
    assert client.get("/board/index.tsv?last_id=1").content.startswith(b"2\t")
    assert client.get("/board/index.tsv?last_id=2").content == b""
    assert len(ElementTree.fromstring(client.get("/board/index.xml?last_id=1").content)) == 1
    assert client.get("/board/index.xml?last_id=-1").status_code == 400


@pytest.mark.parametrize("field", ["message", "board[message]"])
def test_a_client_posts_with_its_token(client, alice, field):
    response = client.post(
        "/board", {field: "plop"}, headers={"Authorization": f"Bearer {alice.token}"}
    )

    assert response.status_code == 201
    assert alice.ids("boards/free/messages/") == [int(response["X-Post-Id"])]
    assert said(alice) == ["plop"]


def test_a_client_is_told_what_is_wrong(redis, client, alice):
    def post(message, token):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return client.post("/board", {"message": message}, headers=headers).status_code

    assert [post("plop", None), post("plop", "wrong"), post("", alice.token)] == [401, 401, 400]
    redis.set(f"plonk/{alice.id}", 1, ex=100)
    assert post("plop", alice.token) == 403


def test_a_cookie_alone_does_not_post(client, alice):
    client.cookies["auth"] = alice.token

    assert client.post("/board", {"message": "plop"}).status_code == 403
    assert said(alice) == []
