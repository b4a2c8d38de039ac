"""What other programs were caught out by."""

from base64 import b64encode
from hashlib import sha256
from types import SimpleNamespace

import orjson
import pytest
from django.test import Client
from http_message_signatures import HTTPMessageSigner, algorithms

from tests.support.fediverse import COVERED, TYPE, Remote, fetch, id_of, key_pair, ours, signed
from tests.support.origins import Origin
from tests.support.village import picture

from .conftest import comments, latest, read, texts


@pytest.fixture
def post(alice):
    return alice.submit()


@pytest.fixture
def reply(post, mike):
    return mike.activity("Create", mike.note(id_of(post)))


def stored(redis):
    return set(redis.keys("federat*")) - {"federation.letters", "federation.letters.dispatched"}


def send(body, headers):
    return Client().post("/ap/inbox", body, TYPE, headers=headers).status_code


@pytest.mark.parametrize(
    "signing",
    [
        {"key": "another"},
        {"date": 1_000_000_000},
        {"date": 4_000_000_000},
        *({"covered": [name for name in COVERED if name != left_out]} for left_out in COVERED),
    ],
)
def test_a_signature_that_proves_too_little_is_refused_and_nothing_is_stored(
    mike, reply, redis, signing
):
    assert mike.post(reply, **signing).status_code == 401
    assert stored(redis) == set()


def test_a_body_cannot_be_swapped_nor_go_unsigned(mike, reply, settings):
    body = orjson.dumps(reply)
    headers = signed(body, f"{mike.id}#key", f"{settings.SITE_URL}/ap/inbox")

    assert [
        send(body.replace(b"Hello", b"Howdy"), headers),
        send(body, {}),
        send(body, headers),
    ] == [401, 401, 202]


def test_the_key_must_be_the_actors_own(mike, micro, fay, reply, redis):
    neighbour = Remote(micro, "neighbour")
    micro.publish(
        neighbour.document | {"publicKey": neighbour.document["publicKey"] | {"owner": mike.id}}
    )

    assert fay.post(reply).status_code == neighbour.post(reply).status_code == 401
    assert mike.post(reply | {"id": f"{fay.server.url}/activity/1"}).status_code == 401
    assert stored(redis) == set()


def test_a_new_key_is_fetched(mike, micro, reply):
    mike.send("Follow", ours("section", 0))
    micro.publish(
        mike.document
        | {"publicKey": mike.document["publicKey"] | {"publicKeyPem": key_pair("another")[1]}}
    )

    assert mike.post(reply, key="another").status_code == 202


@pytest.mark.parametrize(
    ("covered", "swap", "status"),
    [
        (("@method", "@target-uri", "content-digest"), b"Hello", 202),
        (("@method", "@target-uri", "content-digest"), b"Howdy", 401),
        (("@method", "@target-uri"), b"Hello", 401),
        (("@method", "content-digest"), b"Hello", 401),
    ],
)
def test_rfc_9421_is_taken_too(mike, reply, settings, covered, swap, status):
    body = orjson.dumps(reply)
    headers = {"Content-Digest": f"sha-256=:{b64encode(sha256(body).digest()).decode()}:"}
    headers = headers if "content-digest" in covered else {}
    keys = SimpleNamespace(resolve_private_key=lambda key_id: key_pair("usual")[0])
    message = SimpleNamespace(method="POST", url=f"{settings.SITE_URL}/ap/inbox", headers=headers)
    signer = HTTPMessageSigner(signature_algorithm=algorithms.RSA_V1_5_SHA256, key_resolver=keys)
    signer.sign(
        message,
        key_id=f"{mike.id}#key",
        covered_component_ids=covered,
        use_existing_digest="content-digest" in covered,
    )

    assert send(body.replace(b"Hello", swap), headers) == status


def test_the_origin_that_an_object_claims_is_not_trusted(alice, post, mike, micro, fay):
    real = fay.note(id_of(post), "Her own words")

    mike.send("Create", real | {"content": "Forged", "attributedTo": mike.id})
    mike.send("Update", real | {"content": "Forged"})
    mike.send("Delete", real["id"], summary="Gone")
    mike.create(mike.note(id_of(post), "Forged", attributedTo=fay.id))
    micro.serve("/liar", orjson.dumps(fay.note(id_of(post), "Forged")), Content_Type=TYPE)
    mike.send("Create", f"{micro.url}/liar")

    assert [(each["author"], each["text"]) for each in comments(alice, post)] == [
        (fay.handle, "Her own words")
    ]


def test_nobody_changes_a_neighbours_words_or_votes(ada, alice, post, mike, micro):
    ada.api("PATCH", "site/", {"remote_votes": True})
    note, like, neighbour = (
        mike.create(mike.note(id_of(post))),
        mike.send("Like", id_of(post)),
        Remote(micro, "neighbour"),
    )

    neighbour.send("Update", note | {"content": "Forged"})
    neighbour.send("Update", note | {"content": "Forged", "attributedTo": neighbour.id})
    neighbour.send("Delete", note["id"])
    neighbour.send("Undo", like)
    neighbour.send("Delete", mike.id)

    assert (texts(alice, post), read(alice, post)["score"]) == (["Hello"], 2)


def test_no_activity_writes_a_members_words_or_moderates_a_local_group(alice, fay, community):
    mine, local = alice.submit("Mine", section="tides"), alice.submit("Local")
    me = ours("user", alice.id)

    for post in (mine, local):
        forged = fetch(id_of(post)).json() | {"name": "Forged"}
        in_my_name = {"id": f"{me}/1", "type": "Update", "actor": me, "object": forged}
        community.announce(
            in_my_name, in_my_name | {"type": "Delete"}, fay.activity("Update", forged)
        )
        fay.send("Update", forged)
        fay.send("Delete", id_of(post), summary="Gone")
        fay.send("Lock", id_of(post))
    community.announce(fay.activity("Create", fay.page(community.id, attributedTo=me)))
    community.announce(
        fay.activity("Delete", id_of(local), summary="Gone"), fay.activity("Lock", id_of(local))
    )

    assert [(post["title"], post["locked"]) for post in latest(alice)] == [
        ("Local", False),
        ("Mine", False),
    ]


def test_an_announcement_counts_only_from_the_objects_own_group(visitor, fay, far, sea, community):
    other = Remote(far, "other", "Group")

    other.announce(fay.activity("Create", fay.page(community.id)))
    community.announce(
        fay.activity("Create", fay.page(other.id)), fay.activity("Create", fay.page(sea))
    )
    fay.create(fay.page(community.id))
    fay.create(fay.page(ours("section", 2)))

    assert latest(visitor) == []


def test_a_group_cannot_put_words_into_a_third_hosts_mouth(visitor, mike, community):
    page = mike.page(community.id, "His own title")

    community.announce(mike.activity("Create", page | {"name": "Forged"}))
    community.announce(mike.activity("Update", page | {"name": "Forged"}))

    assert [post["title"] for post in latest(visitor)] == ["His own title"]


@pytest.mark.parametrize("content_type", ["application/json", "image/png", "application/ld+json"])
def test_a_file_is_not_read_as_a_document(alice, post, mike, micro, content_type):
    note = mike.note(id_of(post))
    micro.serve(note["id"].removeprefix(micro.url), orjson.dumps(note), Content_Type=content_type)

    mike.send("Create", note["id"])

    assert comments(alice, post) == []


def test_an_upload_is_never_served_as_one(alice):
    assert fetch(f"/uploads/{alice.upload(picture())['name']}")["Content-Type"].startswith("image/")


def test_a_private_address_is_never_fetched(alice, post, mike, micro, settings):
    with Origin("127.0.0.2") as inside:
        mike.create(mike.note(f"{inside.url}/parent"))
        mike.create(mike.note(micro.serve("/away", status=302, Location=f"{inside.url}/parent")))
        stranger = SimpleNamespace(id=f"{inside.url}/actor", server=inside)
        assert (
            Remote.post(
                stranger, Remote.activity(stranger, "Follow", ours("section", 0))
            ).status_code
            == 503
        )

        assert inside.requests == []


def test_an_inbox_on_another_host_is_not_written_to(micro, far, sea):
    stranger = Remote(micro, "stranger", inbox=f"{far.url}/inbox")

    assert stranger.post(stranger.activity("Follow", sea)).status_code == 401


def test_a_list_will_do_where_one_value_is_usual(visitor, fay, sea):
    page = fay.page(
        sea,
        attributedTo=[{"type": "Group", "id": sea}, {"type": "Person", "id": fay.id}],
        to="as:Public",
    )

    fay.send(
        "Create",
        [fay.server.publish(page | {"type": ["Page"], "name": ["Listed"]})],
        actor=[{"id": fay.id}],
    )

    assert [(post["title"], post["author"]) for post in latest(visitor)] == [("Listed", fay.handle)]


def test_remote_html_is_sanitized(alice, post, mike):
    content = '<p onclick="x()">*a* &lt;b&gt; <script>x()</script><a href="javascript:x()">b</a><iframe></iframe></p>'

    mike.create(mike.note(id_of(post), content))

    assert comments(alice, post)[0]["html"].strip() == "<p>*a* &lt;b&gt; b</p>"


def test_fetching_is_limited_in_size_depth_and_count(alice, post, mike, micro):
    chain = [mike.note(id_of(post))]
    for _each in range(40):
        chain.append(mike.note(chain[-1]["id"]))
    huge = mike.note(id_of(post), "x" * 2**20)

    mike.create(chain[-1])
    mike.send("Create", huge["id"])

    assert comments(alice, post) == []
    assert len(micro.requests) < 20
    assert mike.post(mike.activity("Create", huge)).status_code == 413


def test_a_long_text_is_cut_with_a_link_to_the_rest(alice, post, mike, settings):
    note = mike.create(mike.note(id_of(post), "word " * settings.MAX_COMMENT_LENGTH))

    assert texts(alice, post)[0].endswith(f"…\n\n<{note['id']}>")
