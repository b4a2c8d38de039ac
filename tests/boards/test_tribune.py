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
        say(alice, "Déjà **vu** &#9;<&>", **{"User-Agent": "Coin\t<Coin>"})
        say(bob, "17:46:40 two\nlines")
        say(bob, "Elsewhere", "writing")


def test_tsv_has_a_line_for_each_message_oldest_first(client, messages):
    response = client.get("/board/index.tsv")

    assert response["Content-Type"] == "text/tab-separated-values; charset=utf-8"
    assert response.content.decode() == (
        "1\t20300317174640\tCoin &lt;Coin&gt;\talice\tDéjà <b>vu</b>  &lt;&amp;&gt;\n"
        "2\t20300317174640\t\tbob\t17:46:40 two lines\n"
    )


def test_xml_has_a_post_for_each_message_newest_first(settings, client, messages):
    board = ElementTree.fromstring(client.get("/board/index.xml").content)

    assert (board.tag, board.attrib) == ("board", {"site": settings.SITE_URL, "timezone": "UTC"})
    assert [post.attrib for post in board] == [{"id": n, "time": "20300317174640"} for n in "21"]
    assert {field.tag: field.text for field in board[1]} == {
        "info": "Coin <Coin>",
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


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Referer": "http://testserver/"}, 201),
        ({"Referer": "http://testserver.example.org/"}, 403),
        ({"Referer": "http://testserver/", "Origin": "https://example.org"}, 403),
    ],
)
def test_a_cookie_posts_with_the_sites_own_referer(client, alice, headers, status):
    client.cookies["auth"] = alice.api("POST", "me/tokens/", {"name": "a", "scopes": ["write"]})[
        "token"
    ]

    assert client.post("/board", {"message": "plop"}, headers=headers).status_code == status
    assert client.get("/board/index.tsv").text.count("plop") == (status == 201)


def post(client, person, message, **more):
    accept = more.pop("accept", "*/*")
    headers = {"Authorization": f"Bearer {person.token}", "Accept": accept}
    return client.post("/board", {"message": message, **more}, headers=headers)


def test_a_token_that_only_reads_does_not_post(client, alice):
    alice.token = alice.api("POST", "me/tokens/", {"name": "a", "scopes": ["read"]})["token"]

    assert post(client, alice, "plop").json()["code"] == "insufficient_scope"


@pytest.mark.parametrize(
    ("typed", "sent_on"),
    [
        (
            "<b>a <i>b</i></b> <u>c</u> <s>d</s> <code>e</code>",
            "<b>a <i>b</i></b> <u>c</u> <s>d</s> <tt>e</tt>",
        ),
        (r"\_o< *pan* [:totoz] bob< &amp;", r"\_o&lt; *pan* [:totoz] bob&lt; &amp;amp;"),
        ("<b>a<i>b</b></i> <b x>c", "<b>a&lt;i&gt;b</b>&lt;/i&gt; &lt;b x&gt;c"),
        ("<script>a</script>", "&lt;script&gt;a&lt;/script&gt;"),
        (
            "<b>https://a.example/b_c_</b>",
            '<b><a href="https://a.example/b_c_">https://a.example/b_c_</a></b>',
        ),
    ],
)
def test_a_clients_message_is_bml(client, alice, typed, sent_on):
    assert post(client, alice, typed, lastId=0).text.split("\t")[4] == f"{sent_on}\n"
    assert said(alice) == [typed]


def test_the_page_shows_bml_with_its_times_and_mentions(client, alice, bob):
    post(client, alice, "12:00:01 <tt>@bob</tt>")

    assert alice.results("boards/free/messages/")[0]["html"] == (
        '<a class="reference" href="#t120001-1">12:00:01</a> '
        '<code><a href="/users/bob" rel="nofollow ugc noopener">@bob</a></code>'
    )


def test_with_last_id_the_answer_has_what_is_new(client, alice, messages):
    as_tsv, as_xml = (
        post(client, alice, "a", lastId=1),
        post(client, alice, "b", lastId=4, accept="text/xml"),
    )

    assert [line.split("\t")[0] for line in as_tsv.text.splitlines()] == ["2", "4"]
    assert [entry.get("id") for entry in ElementTree.fromstring(as_xml.content)] == ["5"]
    assert post(client, alice, "c", lastId="x").status_code == 400
    assert said(alice)[-1] == "b"
