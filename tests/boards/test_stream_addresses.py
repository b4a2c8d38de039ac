from urllib.parse import parse_qs, urlsplit

import pytest
from django.core import signing

from tests.support.boards import say
from tests.support.streams import address
from yolonews.core import clock


def test_an_address_is_absolute_and_does_not_hold_the_token(live, mona):
    url = mona.api("GET", "boards/amr/stream/")["url"]
    (grant,) = parse_qs(urlsplit(url).query)["grant"]

    assert url.startswith("http://")
    assert mona.token.encode() not in signing.b64_decode(grant.partition(":")[0].encode())
    assert live.open(url).status == 200


def test_a_signature_is_good_for_its_own_channel_only(live, alice, mona):
    signature = address(alice, "free").rpartition("%3A")[2]
    staff_board = address(mona, "amr").rpartition("%3A")[0]

    for url in (f"{staff_board}%3A{signature}", staff_board, "/stream", "/stream?grant=amr"):
        stream = live.open(url)
        assert (stream.status, stream.json()["code"]) == (403, "bad_stream_address")


def test_an_address_expires_and_ends_its_stream(settings, live, visitor):
    url = address(visitor, "free")
    stream = live.open(url)

    with clock.at(clock.now() + settings.STREAM_LIFETIME + 1):
        stream.wait_for_end()
        assert (stream.status, live.open(url).status) == (200, 403)


def test_no_address_is_given_for_what_one_may_not_read(visitor, alice, bob):
    draft = alice.api("POST", "news/", {"title": "A draft"})

    for person, channels, status in [
        (alice, "free,amr", 403),
        (alice, f"user/{bob.id}", 404),
        (visitor, f"user/{bob.id}", 401),
        (visitor, f"news/{draft['id']}", 404),
        (visitor, f"post/{draft['id']}", 404),
        (alice, "post/x", 404),
        (alice, ",".join(["free"] * 6), 400),
    ]:
        person.api("GET", f"stream/?channels={channels}", status=status)


@pytest.mark.parametrize("loss", ["demoted", "signed out"])
def test_a_moderator_who_loses_the_right_stops_receiving(live, mona, ada, loss):
    url = address(mona, "amr")
    hers, adas = live.open(url), live.open(address(ada, "amr"))

    if loss == "demoted":
        ada.api("PUT", "users/mona/role/", {"role": "member"})
    else:
        mona.api("POST", "auth/logout/")
    hers.wait_for_end()
    say(ada, "Now that she is gone", "amr")

    assert adas.texts(1) == ["Now that she is gone"]
    assert list(hers.events) == []
    assert live.open(url).status == 403


def test_a_drafts_readers_stop_receiving_when_it_is_submitted(live, alice, bob):
    draft = alice.api("POST", "news/", {"title": "A draft", "text": "Words"})
    channel = f"news/{draft['id']}"
    authors, readers = live.open(address(alice, channel)), live.open(address(bob, channel))

    alice.api("POST", f"{channel}/submit/")
    readers.wait_for_end()

    assert authors.texts(1) == ["alice submitted the article."]


def test_rights_are_checked_more_than_once_a_minute(settings):
    assert settings.STREAM_HEARTBEAT <= 30


def test_a_wrong_path_or_id_is_refused(live, visitor):
    assert live.open("/elsewhere").status == 404
    assert live.open(address(visitor, "free"), "latest").status == 400
