"""Steps that several files of these tests take."""

from yolonews.core.background import events

from .conftest import latest
from .test_hosts import rule

WHY = {"reason": "Here."}


def block(admin, server):
    rule(admin, server.host, "block")
    events.drain()


def markdown(text):
    return {"content": text, "mediaType": "text/markdown"}


def mirrored(community, author, reader, **fields):
    """A post that the community announces: as it is there, and here."""
    community.announce(author.activity("Create", page := author.page(community.id, **fields)))
    return page, latest(reader)[0]
