"""What other servers fetch."""

import re
from collections.abc import Iterable
from typing import Any

import orjson
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from accounts.models import User
from posts.models import Post
from posts.sections.models import Section
from posts.sections.people import People
from yolonews.core.caching import Topic, Versions
from yolonews.core.caching.pages import cache_for_visitors
from yolonews.core.http import to_json
from yolonews.core.site import Site
from yolonews.core.store.manager import digest
from yolonews.core.store.paging import Window
from yolonews.core.wording import refusal

from ..actors.models import Actor, Reach
from ..models import Address, federates
from ..peer_views import document_response, for_peers
from ..protocol.addresses import is_own
from ..protocol.documents import MAX_SIZE
from . import objects
from .activities import announcement, creation
from .models import Letter
from .objects import Json

OUTBOX_SIZE = 50
PAGE = re.compile(r"/(posts|comments|users|in)/([^/]+)(/[^/]*)?")


def member(user: User | None) -> User:
    """One whom other servers may know."""
    if not user or user.is_remote or user.application or user.status == "closed":
        raise refusal("no_such_user")
    return user


def own_group(number: int) -> Section | None:
    section = Section.objects.directory().get(number)
    if not federates(section) or (section and section.mirror_id):
        raise refusal("no_such_section")
    return section


def _reads_no_polls(request: HttpRequest) -> bool:
    return request.headers.get("User-Agent", "").startswith("Lemmy")


def _gone(address: str) -> HttpResponse:
    return document_response({"id": address, "type": "Tombstone"}, 410)


def _document(request: HttpRequest, site: Site, kind: str, number: int) -> HttpResponse:
    if kind == "site":
        return document_response(objects.site_actor(site))
    if kind == "section":
        return document_response(objects.group(site, own_group(number)))
    if kind == "user":
        if (user := User.objects.get(number)).status == "closed":
            return _gone(Actor("user", number).id)
        return document_response(objects.person(member(user)))
    if not (copy := Address.objects.item(kind, number)) or not federates(copy.section):
        raise refusal("no_such_item")
    address = objects.item_id(copy)
    if document := objects.item(copy, _reads_no_polls(request)):
        return document_response(document) if is_own(address) else HttpResponseRedirect(address)
    if copy.is_gone and is_own(address):
        return _gone(address)
    raise refusal("no_such_item")


@for_peers("GET")
def document(request: HttpRequest, site: Site, kind: str, number: int = 0) -> HttpResponse:
    return _document(request, site, kind, number)


def _shown_at(path: str) -> tuple[str, int]:
    if path == "/":
        return "section", 0
    match (found := PAGE.fullmatch(path)) and found.groups()[:2]:
        case ("users", name):
            return "user", member(User.objects.named(name)).id
        case ("in", name):
            return "section", Section.objects.named(name, None).id
        case (kinds, number) if re.fullmatch("[0-9]{1,14}", number):
            return kinds[:-1], int(number)
    raise refusal("no_such_item")


@for_peers("GET")
def page(request: HttpRequest, site: Site) -> HttpResponse:
    """For the address of a page, or an id from before the community moved in."""
    kind, number = Address.objects.owner(f"{settings.SITE_URL}{request.path}")
    if kind:
        return _document(request, site, kind, number)
    kind, number = _shown_at(request.path)
    response = _document(request, site, kind, number)
    # Lemmy takes a document only at its own id.
    return (
        HttpResponseRedirect(orjson.loads(response.content)["id"])
        if response.status_code == 200
        else response
    )


def _creations(posts: Iterable[Post], polls_as_pages: bool = True) -> list[Json]:
    """As many as a peer will read at once."""
    found, room = [], min(MAX_SIZE * 0.8, settings.MAX_PAGE_SIZE)
    for post in posts:
        copy = Address.objects.item("post", post.id)
        document = copy and objects.item(copy, polls_as_pages)
        if copy and document and (copy.activity_id or is_own(document["id"])):
            if (room := room - len(to_json(document)) - 1000) < 0:
                break
            found.append(creation(document, copy.activity_id or f"{document['id']}#create"))
    return found


def _of_group(actor: Actor, name: str) -> list[Any]:
    section = own_group(actor.number)
    if name == "moderators":
        moderators = People.objects.moderators(section) if section else []
        return [
            Actor.objects.site().id,
            *(Actor.objects.get("user", user.id).id for user in moderators),
        ]
    if name == "featured":
        pinned = Post.objects.fetch_many(Letter.objects.pinned_ids(actor.number))
        return [
            each["object"]
            for each in _creations(post for post in pinned if post.section == section)
        ]
    latest = Post.objects.latest(None, Window(limit=OUTBOX_SIZE), section=section)
    return [
        announcement(actor, f"{actor.path}/outbox/{digest(each['id'])[:16]}", each)
        for each in _creations(post for post in latest if post.section == section)
    ]


@for_peers("GET")
def collection(
    request: HttpRequest, site: Site, kind: str, name: str, number: int = 0
) -> HttpResponse:
    versions, actor, items = Versions.read(), Actor.objects.get(kind, number), []
    user = member(User.objects.fetch(number)) if kind == "user" else None
    if name not in ("outbox", "followers", *("moderators", "featured") * (kind == "section")):
        raise refusal("no_such_item")
    if kind == "section":
        own_group(number)
    document: Json = {"id": f"{actor.path}/{name}", "type": "OrderedCollection"}
    if name == "followers":  # who they are is nobody else's affair
        return document_response(
            document
            | {
                "type": "Collection",
                "totalItems": Actor.objects.count_followers(actor),
                "items": [],
            }
        )
    if kind == "section":
        items = _of_group(actor, name)
    elif user and Reach.objects.of(user).followable:
        items = _creations(Post.objects.by(user), polls_as_pages=False)
    response = document_response(document | {"totalItems": len(items), "orderedItems": items})
    cache_for_visitors(response, versions, Topic.SITE, Topic.POSTS)
    return response
