"""Whatever a peer sends is read or refused, and never crashes."""

from contextlib import suppress

import orjson
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from federation.protocol import text
from federation.protocol.addresses import host_of, same_origin
from federation.protocol.documents import Document, Malformed, RemoteActor, RemoteItem
from tests.support.fediverse import id_of
from yolonews.core.text import markup
from yolonews.core.text.validation import Unacceptable

NAMES = """id type actor object to cc audience attributedTo inReplyTo name content source mediaType summary url href tag
    attachment published updated endTime oneOf language contentMap identifier sensitive
    target inbox endpoints sharedInbox publicKey owner""".split()  # noqa: SIM905
WORDS = """Note Page Question Person Group Link Image Mention Create Update Delete Undo Like Flag Follow
    as:Public text/markdown
    https://a.example/1 https://b.example/1 https://a.example@b.example/ https://a.example./ javascript:x
    0001-01-01T00:00:00Z 9999-12-31T23:59:59-23:00 2020-01-01""".split()  # noqa: SIM905
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**60), 2**60)
    | st.text(max_size=20)
    | st.sampled_from(WORDS),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(NAMES), inner, max_size=4)
    ),
    max_leaves=8,
)
changes = st.dictionaries(st.sampled_from(NAMES), values, max_size=4)
PIECES = [
    *"<p> </p> <a> </a> <pre> <code> </code> <ul><li> <table><td>".split(),  # noqa: SIM905
    *"<script> <br> ![ ]( ) [x]: ` \\ ! &lt; @a".split(),  # noqa: SIM905
    '<img src="https://a.example/1.png" alt="]">', '<a href="https://a.example/)">',
    "https://a.example/2.png", "![x]", "\n\n", " ",
]  # fmt: skip
prose = st.lists(st.sampled_from(PIECES), max_size=15).map("".join)
seeded = settings(deadline=None, database=None, suppress_health_check=list(HealthCheck))


@seed(1)
@settings(seeded, max_examples=400)
@given(changes)
def test_what_is_read_shares_one_origin(changed):
    usual = {
        "id": "https://a.example/1",
        "attributedTo": "https://a.example/u",
        "inbox": "https://a.example/in",
    }
    with suppress(Malformed):
        actor = RemoteActor.read(Document.parse(orjson.dumps(usual | {"type": "Person"} | changed)))
        assert all(same_origin(actor.id, each) for each in (actor.inbox, *actor.keys))
        assert actor.name.endswith(f"@{host_of(actor.id)}")
    with suppress(Malformed):
        item = RemoteItem.read(Document.parse(orjson.dumps(usual | {"type": "Note"} | changed)))
        assert same_origin(item.id, item.author)
        assert item.parent or text.words_of(item, shows_pictures=False).title


@seed(2)
@settings(seeded, max_examples=400)
@given(prose, st.booleans())
def test_no_text_of_a_stranger_shows_a_picture_or_a_script(content, is_markdown):
    fields = {"content": content, "mediaType": "text/markdown" if is_markdown else "text/html"}
    item = RemoteItem(
        Document({"id": "https://a.example/1", "inReplyTo": "https://a.example/0", **fields}), ""
    )

    with suppress(Unacceptable):
        html = markup.render_uncached(text.words_of(item, shows_pictures=False).text)
        assert LexborHTMLParser(html).css("img, script") == []


def test_no_activity_makes_the_inbox_or_the_worker_fail(alice, mike, sea, community):
    post = alice.submit(section="sea")

    @seed(3)
    @settings(seeded, max_examples=120)
    @given(
        st.sampled_from(["Create", "Update", "Delete", "Undo", "Like", "Flag", "Block", "Add"]),
        changes,
        changes,
    )
    def send(type, outer, inner):
        for sender, written in (
            (mike, mike.note(id_of(post))),
            (community, community.page(community.id)),
        ):
            activity = sender.activity(type, written | inner) | outer
            activity = sender.activity("Announce", activity) if sender is community else activity
            assert sender.post(activity).status_code in (202, 400, 401, 403)
        mike.server.received(verify=False)

    send()


def test_deep_nesting_is_refused():
    for content in (b"[" * 300 + b"]" * 300, b'{"a":' * 300 + b"1" + b"}" * 300):
        with suppress(Malformed):
            raise AssertionError(Document.parse(content))
    with suppress(Malformed):
        assert text.from_html("<div>" * 100_000 + "deep") in ("", "deep")


def test_a_video_links_to_where_it_plays():
    video = Document({"id": "https://a.example/1", "type": "Video", "name": "Tides"})

    assert text.words_of(RemoteItem(video, ""), shows_pictures=False).url == video.id
