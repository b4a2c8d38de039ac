"""Finds the people and items that an activity refers to, fetching and storing those that are new."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext as _

from accounts.models import User
from posts.arrival import Arrival
from posts.comments.models import Comment
from posts.models import Post
from posts.sections.models import Section
from yolonews.core import clock
from yolonews.core.errors import Forbidden, Refusal, Throttled, Unavailable
from yolonews.core.http import throttles
from yolonews.core.http.fetching import FetchFailed
from yolonews.core.languages.codes import clean_language
from yolonews.core.site import Site
from yolonews.core.store.manager import digest
from yolonews.core.text import markup
from yolonews.core.text.validation import Unacceptable
from yolonews.core.wording import refusal

from .. import client
from ..actors.models import Peer
from ..hosts.models import Host
from ..models import Address, Copy, federates
from ..protocol import text
from ..protocol.addresses import host_of, is_own
from ..protocol.documents import ITEM_TYPES, Document, RemoteActor, RemoteItem
from .models import Incoming, Outcome, mark_of

MAX_FETCHES = 30  # for one activity
UNREACHABLE_SECONDS = 25  # less than the first wait of a parked activity
MAX_DEPTH = 12  # of missing parents
# A host's last quarter of room is for words.
ROOM_FOR_VOTES = 0.75


class NotForUs(Exception):
    """There is nothing to do, and nothing is wrong."""


class NotYet(Exception):
    """It has to wait for the item with this id, which is held or can't be fetched."""


class Finder:
    def __init__(self, site: Site, mirror: Section | None, outcome: Outcome) -> None:
        """`mirror` is the section whose community announced the activity, if one did."""
        self.site, self.mirror, self.outcome = site, mirror, outcome
        self._fetches = 0

    def fetch(self, address: str, **options: Any) -> Document:
        self._fetches += 1
        if self._fetches > MAX_FETCHES:
            raise Forbidden(_("It refers to too much that isn't here."))
        # Or each vote that a community passes on from a dead host would hold up its lane.
        failed = f"unreachable:{host_of(address)}"
        if clock.now() < cache.get(failed, 0):
            raise FetchFailed(_("It can't be reached."))
        try:
            return client.fetch(address, **options)
        except FetchFailed as failure:
            if failure.status in (0, 502, 503, 504):
                cache.set(failed, clock.now() + UNREACHABLE_SECONDS, UNREACHABLE_SECONDS)
            raise

    def is_there(self, address: str) -> bool:
        try:
            return self.fetch(address).type in ITEM_TYPES
        except FetchFailed as failure:
            if failure.status not in (404, 410):
                raise
            return False

    def throttle(self, address: str) -> None:
        """For an actor who may have no account."""
        throttles.spend("WRITE_RATE", _("Too many requests."), digest(address))

    def require_room(self, address: str, share: float = 1) -> None:
        if (fullness := Host.objects.fullness(host_of(address))) is None:
            raise NotForUs
        if fullness >= share:
            raise refusal("host_is_full")

    def require_route(self, section: Section | None) -> None:
        """A mirror takes only what its own community announces, and an announcement reaches nothing else."""
        is_mirrored = bool(section and section.mirror_id)
        if not federates(section) or (section and section.id if is_mirrored else None) != (
            self.mirror and self.mirror.id
        ):
            raise NotForUs

    def peer(self, address: str) -> RemoteActor:
        return Peer.objects.remembered(address) or RemoteActor.read(self.fetch(address))

    def account(self, address: str, share: float = 1) -> User:
        self.require_room(address, share)
        if not (user := Peer.objects.account(address)):
            user = self.refreshed(self.peer(address))
        if user.status == "closed":
            raise NotForUs
        throttles.spend("WRITE_RATE", _("Too many requests."), user.id)
        return user

    def refreshed(self, peer: RemoteActor) -> User:
        user = Peer.objects.admit(peer)
        with suppress(Unacceptable, Refusal):  # such as a link, on probation
            about = markup.without_pictures(text.from_html(peer.about)[: settings.MAX_ABOUT_LENGTH])
            if about != user.about:
                return User.objects.update(user, about=about)
        return user

    def is_marked(self, what: str, address: str) -> bool:
        """By its own host, or by the community that it is in."""
        hosts = [host_of(address), *([host_of(self.mirror.mirror_id)] if self.mirror else [])]
        return Incoming.objects.is_marked(mark_of(what, address), *hosts)

    def known(self, address: str) -> Copy | None:
        """By its id, and not by its page."""
        item = Address.objects.copy(address) if address else None
        return item if item and (is_own(address) or item.address == address) else None

    def item(self, address: str, depth: int = 0) -> Copy:
        """One that can be answered or voted on."""
        if not (item := self.known(address)):
            item = self.fetched(address, depth)
        self.require_route(item.section)
        if item.is_held and not is_own(address):
            raise NotYet(address)
        return item

    def fetched(
        self, address: str, depth: int = 0, document: Document | None = None, activity_id: str = ""
    ) -> Copy:
        if (
            not address
            or is_own(address)
            or depth > MAX_DEPTH
            or self.is_marked("gone", address)
            or self.is_marked("refused", address)
        ):
            raise NotForUs
        self.require_room(address)
        try:
            return self.store(RemoteItem.read(document or self.fetch(address)), activity_id, depth)
        except FetchFailed as failure:
            raise (NotForUs() if failure.status == 410 else NotYet(address)) from failure
        except (NotForUs, Refusal) as error:
            if self.mirror and not isinstance(error, Throttled | Unavailable):
                self.outcome.marks.append(
                    mark_of("refused", address)
                )  # or each vote would fetch it again
            raise

    def _group_of(self, remote: RemoteItem) -> Section | None:
        if self.mirror:
            audience = remote.document.addresses("audience")
            if self.mirror.mirror_id in (audience or remote.addressees):
                return self.mirror
            raise NotForUs
        for address in filter(is_own, remote.addressees):
            kind, number = Address.objects.owner(address)
            if kind == "section":
                return Section.objects.directory().get(number)
        raise NotForUs

    def _arrival(self, remote: RemoteItem, activity_id: str, **fields: str) -> Arrival:
        owners = map(Address.objects.owner, filter(is_own, remote.mentioned))
        named = User.objects.fetch_many(number for kind, number in owners if kind == "user")
        if updated := remote.document.time("updated"):
            fields["federatedTime"] = f"{min(updated, clock.now() + clock.HOUR):.4f}"
        if not self.mirror:
            fields["activityId"] = activity_id or f"{remote.id}#create"
        return Arrival(
            fields, frozenset(user.username for user in named), is_vetted=bool(self.mirror)
        )

    def _words(self, remote: RemoteItem, author: User, section: Section | None) -> text.Words:
        shows_pictures = author.is_vouched or (author.is_newcomer and author.is_established)
        try:
            return text.words_of(
                remote, shows_pictures, section.name if section else self.site.federation_group
            )
        except Unacceptable as problem:
            raise Forbidden(str(problem)) from None

    def store(self, remote: RemoteItem, activity_id: str = "", depth: int = 0) -> Copy:
        """A new post or comment, whose words are known to be its author's."""
        if not remote.document.is_public or self.is_marked("gone", remote.id):
            raise NotForUs
        parent = self.item(remote.parent, depth + 1) if remote.parent else None
        section = parent.section if parent else self._group_of(remote)
        self.require_route(section)
        author = self.account(remote.author)
        words = self._words(remote, author, section)
        fields = {"federatedId": remote.id} | ({"federatedUrl": remote.page} if remote.page else {})
        if (
            0 < (published := remote.document.time("published")) < clock.now() - clock.HOUR
            and self.mirror
        ):
            fields |= dict.fromkeys(
                ["createdTime", *["publishedTime"] * (not parent)], f"{published:.4f}"
            )
        common: dict[str, Any] = {
            "idempotency_key": remote.id,
            "arrival": self._arrival(remote, activity_id, **fields),
        }
        if parent:
            parent_id = parent.id if parent.kind == "comment" else None
            Comment.objects.add(author, parent.post_id, words.text, parent_id, **common)
        else:
            with suppress(Unacceptable):
                common["language"] = clean_language(remote.language)
            Post.objects.submit(author, *words, section=section.name if section else "", **common)
        if not (stored := self.known(remote.id)):
            raise NotForUs
        return stored

    def edit(self, item: Copy, remote: RemoteItem, activity_id: str) -> None:
        self.require_route(item.section)
        author = self.account(remote.author)
        if (
            author.id != item.user_id
            or bool(remote.parent) != (item.kind == "comment")
            or not remote.document.is_public
        ):
            raise NotForUs
        words, arrival = (
            self._words(remote, author, item.section),
            self._arrival(remote, activity_id),
        )
        if item.kind == "comment":
            if Comment.objects.get(item.id, author).text != words.text:
                Comment.objects.edit(author, item.id, words.text, arrival)
            return
        post = Post.objects.get(item.id, author)
        changes: dict[str, Any] = {
            name: new for name, new in words._asdict().items() if new != (getattr(post, name) or "")
        }
        while changes:
            try:
                Post.objects.edit(author, item.id, arrival=arrival, **changes)
                return
            except Refusal as refused:  # what staff have corrected stays
                if refused.code != "corrected":
                    raise
                del changes[next(iter(refused.extra["fields"]))]
