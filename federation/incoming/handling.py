"""What each activity does here. Every handler is safe to run twice."""

from contextlib import suppress

from django.conf import settings

from accounts.models import User
from moderation.reports.models import Case
from posts.models import Kind, Post
from posts.polls.models import Poll
from posts.sections.models import Section
from posts.votes.models import Vote
from yolonews.core import clock
from yolonews.core.errors import Conflict, NotFound
from yolonews.core.http.fetching import FetchFailed
from yolonews.core.site import Site
from yolonews.core.text import markup
from yolonews.core.text.validation import clean_line, shortened

from .. import client
from ..actors.models import Actor, Peer
from ..hosts.models import Host
from ..mirrors.models import Mirror
from ..models import Address, Copy, federates
from ..outgoing.views import member, own_group
from ..protocol.addresses import host_of, is_own, same_origin
from ..protocol.documents import (
    ACTOR_TYPES,
    ITEM_TYPES,
    MAX_SIZE,
    Document,
    Malformed,
    RemoteActor,
    RemoteItem,
)
from .door import ANNOUNCED, announced_by
from .finding import ROOM_FOR_VOTES, Finder, NotForUs
from .models import Incoming, Outcome, mark_of

BACKFILL = 50
FOR_GOOD = 100 * 365 * clock.DAY


def _reason(activity: Document) -> str:
    typed = activity.text("summary") or markup.plain_text(activity.text("content")[:5000])
    return clean_line(
        shortened(typed, settings.MAX_REASON_LENGTH), "", settings.MAX_REASON_LENGTH, False
    )


class Handler:
    def __init__(self, site: Site, incoming: Incoming, outcome: Outcome) -> None:
        self.sender, self.time, self.outcome = incoming.sender, incoming.time, outcome
        self.mirror = Mirror.objects.of(self.sender) if incoming.is_announced else None
        if incoming.is_announced and not self.mirror:
            raise NotForUs
        self.find = Finder(site, self.mirror, outcome)

    def handle(self, activity: Document, undoing: Document | None = None) -> None:
        is_on = undoing is None
        match activity.type:
            case "Create" | "Update" if is_on:
                self.write(activity)
            case "Undo" if is_on:
                self.undo(activity)
            case "Like" | "Dislike":
                self.vote(activity, undoing)
            case "PollVote" if is_on and is_own(activity.object.id):
                self.choose(activity.actor, activity.object.id, activity.text("choice_text"))
            case "Delete":
                self.delete(activity, undoing)
            case "Follow" if not self.mirror:
                self.follow(activity, is_on)
            case "Flag" if is_on:
                self.flag(activity)
            case "Accept" | "Reject" if is_on:
                Mirror.objects.note_answer(self.sender, activity.type == "Accept")
            case "Lock" | "Add" | "Remove" if self.mirror:
                self.switch(self.mirror, activity, is_on)
            case "Block" if self.mirror:
                self.bar(self.mirror, activity, is_on)
            case "Announce" if self.mirror and is_on:
                self.fetch_announced(activity.object.id)
            case "Backfill" if self.mirror and is_on:
                self.backfill(self.mirror)

    def write(self, activity: Document) -> None:
        document = activity.object
        if document.id == activity.actor or document.type in ACTOR_TYPES:
            if document.id == self.sender and not self.mirror and Peer.objects.account(self.sender):
                self.find.require_room(self.sender)
                self.find.refreshed(RemoteActor.read(self.find.fetch(self.sender)))
            return
        if not document.id or is_own(document.id) or document.type not in ("", *ITEM_TYPES):
            return
        item = self.find.known(document.id)
        # A server speaks only for its own people. Others' words are fetched from where they were written.
        is_first_hand = (
            same_origin(document.id, self.sender)
            and document.address("attributedTo") == activity.actor
        )
        if not (is_first_hand or item):
            self.find.fetched(
                document.id,
                activity_id=activity.id if same_origin(activity.id, document.id) else "",
            )
            return
        if item and (
            item.is_gone or (activity.type == "Create" and document.time("updated") <= item.time)
        ):
            return
        remote = RemoteItem.read(document if is_first_hand else self.find.fetch(document.id))
        if item and not 0 < remote.document.time("updated") < item.time:
            self.find.edit(item, remote, activity.id if same_origin(activity.id, remote.id) else "")
        elif not item and not self.answer_poll(remote):
            self.find.store(remote, activity.id)

    def answer_poll(self, remote: RemoteItem) -> bool:
        """Tells whether it was such an answer."""
        chosen = remote.document.text("name")
        if not (chosen and is_own(remote.parent)) or remote.document.text("content"):
            return False
        self.choose(remote.author, remote.parent, chosen)
        return True

    def choose(self, actor: str, poll_address: str, chosen: str) -> None:
        post = Post.objects.get(self.find.item(poll_address).post_id)
        for answer in Poll.objects.get(post.id).answers if post.kind is Kind.POLL else ():
            if answer.text == chosen:
                voter = self.find.account(actor, ROOM_FOR_VOTES)
                if post.section.remote_votes if post.section else self.find.site.remote_votes:
                    Poll.objects.answer(voter, post.id, answer.id, address="")

    def undo(self, activity: Document) -> None:
        undone = activity.object
        if undone.id:
            self.outcome.marks.append(mark_of(self.sender, undone.id))  # in case it has yet to come
        if not undone.type and same_origin(undone.id, activity.actor):
            undone = self.find.fetch(undone.id)
        # One moderator may undo what another did.
        is_moderation = undone.type in ("Lock", "Block", "Delete")
        if undone.actor == activity.actor or (
            is_moderation and (self.mirror or same_origin(undone.actor, activity.actor))
        ):
            self.handle(undone, activity)

    def vote(self, activity: Document, undoing: Document | None) -> None:
        item = self.find.item(activity.object.id)
        voter = (
            Peer.objects.account(activity.actor)
            if undoing
            else self.find.account(activity.actor, ROOM_FOR_VOTES)
        )
        if not voter or voter.id == item.user_id:
            return
        mark = mark_of("vote", activity.actor, str(item.id))
        earlier, time = Incoming.objects.earlier_vote(voter.id, item, mark, host_of(self.sender))
        if time > self.time:  # this one had to wait, and a later one has overtaken it
            return
        self.outcome.vote_times[mark] = repr(self.time)
        value = 0 if undoing else 1 if activity.type == "Like" else -1
        if value == earlier:
            return
        cast = Vote.objects.on_post if item.kind == "post" else Vote.objects.on_comment
        cast(voter, item.id, value)
        if not self.mirror:
            ids = (
                {"undo": True, "activity": undoing.id, "undone": activity.id}
                if undoing
                else {"activity": activity.id}
            )
            place = {"kind": item.kind, "item": item.id, "group": item.section_id}
            self.outcome.letters.append({"type": activity.type, "actor": voter.id, **place, **ids})

    def delete(self, activity: Document, undoing: Document | None) -> None:
        address = activity.object.id
        is_its_host = same_origin(address, self.sender)
        if address == activity.actor:
            if address == self.sender and not (undoing or self.mirror):
                Peer.objects.forget(address, erase=activity.fields.get("removeData") is not False)
            return
        if not (item := self.find.known(address)):
            if is_its_host or self.mirror:
                (self.outcome.unmarks if undoing else self.outcome.marks).append(
                    mark_of("gone", address)
                )
            return
        author = Peer.objects.account(activity.actor)
        is_removal = isinstance(activity.fields.get("summary"), str)
        if author and author.is_remote and author.id == item.user_id and not is_removal:
            self.delete_for_author(item, activity, undoing)
        elif self.mirror:
            self.find.require_route(item.section)
            self.moderate("remove", not undoing, undoing or activity, id=item.id)
        elif is_its_host and is_removal and User.objects.get(item.user_id).is_remote:
            if undoing:
                self.find.require_room(self.sender)
                self.find.throttle(self.sender)
            self.moderate("remove", not undoing, undoing or activity, id=item.id)

    def delete_for_author(self, item: Copy, activity: Document, undoing: Document | None) -> None:
        """A community's word is enough to delete what is in its mirror. For more, the author's host must agree."""
        is_in_mirror = self.mirror and self.mirror.id == item.section_id
        is_believed = same_origin(item.address, self.sender) or (is_in_mirror and not undoing)
        if not is_believed and self.find.is_there(item.address) != bool(undoing):
            return
        if undoing:
            self.find.account(activity.actor)
        Incoming.objects.set_deleted(
            item, not undoing, "" if self.mirror else (undoing or activity).id
        )

    def moderate(self, action: str, is_on: bool, activity: Document, **target: object) -> None:
        by = self.mirror.mirror_name if self.mirror else None
        Incoming.objects.moderate(action, is_on, by, _reason(activity), **target)

    def switch(self, mirror: Section, activity: Document, is_on: bool) -> None:
        if activity.type != "Lock" and activity.address("target") != mirror.mirror_featured:
            return
        if (item := self.find.item(activity.object.id)).kind == "post":
            action = "lock" if activity.type == "Lock" else "pin"
            self.moderate(action, is_on and activity.type != "Remove", activity, id=item.id)

    def bar(self, mirror: Section, activity: Document, is_on: bool) -> None:
        kind, user_id = Address.objects.owner(activity.object.id)
        if (
            activity.address("target") != mirror.mirror_id
            or kind != "user"
            or not User.objects.fetch(user_id)
        ):
            return
        ends = activity.time("endTime") or activity.time("expires") or FOR_GOOD + clock.now()
        self.moderate(
            "bar",
            is_on,
            activity,
            section=mirror.id,
            user=user_id,
            ends=min(ends, FOR_GOOD + clock.now()),
        )
        for item in (
            Incoming.objects.written_in(mirror, user_id)
            if is_on and activity.fields.get("removeData") is True
            else ()
        ):
            self.moderate("remove", True, activity, id=item.id)

    def _software(self) -> str:
        """The sender's. Its host is asked once."""
        host = host_of(self.sender)
        if (software := Host.objects.state(host).get("software")) is None:
            Host.objects.note_software(host, software := client.software_of(host))
        return software

    def follow(self, activity: Document, is_on: bool) -> None:
        kind, number = (
            Address.objects.owner(activity.object.id) if is_own(activity.object.id) else ("", 0)
        )
        if kind not in ("user", "section"):
            return None
        actor = Actor.objects.get(kind, number)
        if not is_on:
            return Actor.objects.unfollow(actor, self.sender)
        if kind == "user":
            member(User.objects.fetch(number))
        else:
            own_group(number)
        self.find.require_room(self.sender)
        self.find.throttle(self.sender)
        self._software()
        return Actor.objects.follow(actor, self.find.peer(self.sender), activity.id)

    def flag(self, activity: Document) -> None:
        """Mastodon names the author, and then some of their items."""
        addresses = activity.addresses("object")[:10]
        items: list[Copy] = [
            item for item in map(self.find.known, addresses) if item and federates(item.section)
        ]
        people = [owner for owner in map(Address.objects.owner, addresses) if owner[0] == "user"]
        for kind, number in [(item.kind, item.id) for item in items] or people[:1]:
            with suppress(NotFound, Conflict):
                Case.objects.report(
                    self.find.account(self.sender), kind, number, _reason(activity) or "…"
                )

    def fetch_announced(self, address: str) -> None:
        if (
            self.find.known(address)
            or self.find.is_marked("gone", address)
            or self.find.is_marked("refused", address)
        ):
            return
        self.find.require_room(address)
        document = self.find.fetch(address)
        if document.type in ANNOUNCED and same_origin(document.actor, address):
            self.handle(document)
        else:
            self.find.fetched(address, document=document)

    def _collection(self, address: str) -> Document:
        return self.find.fetch(address, max_size=4 * MAX_SIZE, is_id=False)

    def _listed(self, address: str) -> list[Document]:
        """A collection's items, or those of its first page."""
        if not address:
            return []
        collection = self._collection(address)
        if (first := collection.first("first")).type:
            collection = first
        elif same_origin(first.id, address):
            collection = self._collection(first.id)
        return (collection.all("orderedItems") or collection.all("items"))[:BACKFILL]

    def _listed_last(self, address: str) -> list[Document]:
        """The end of a collection that has its oldest items first, as NodeBB's outbox does."""
        found: list[Document] = []
        page = self._collection(address).address("last") or address
        while same_origin(page, address) and len(found) < BACKFILL:
            collection = self._collection(page)
            found += reversed(collection.all("orderedItems"))
            page = collection.address("prev")
        return found[:BACKFILL]

    def backfill(self, mirror: Section) -> None:
        """A new mirror starts with its community's latest posts, and its pins."""
        group = RemoteActor.read(self.find.fetch(mirror.mirror_id))
        found = []
        listed = self._listed_last if self._software() == "nodebb" else self._listed
        for each in reversed(listed(group.outbox)):
            found += announced_by(
                group.id, each if each.type == "Announce" else Document({"object": each.fields})
            )
        with suppress(FetchFailed, Malformed):
            pins = (
                {"type": "Add", "target": group.featured, "object": post.id}
                for post in self._listed(group.featured)
            )
            found += [Incoming(group.id, pin, is_announced=True) for pin in pins]
        Incoming.objects.take(host_of(group.id), found, is_contact=False)
