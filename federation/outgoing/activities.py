"""Turns a letter into the activity that is sent, as things stand when it is."""

from typing import NamedTuple

from posts.comments.models import Comment
from posts.models import Post
from yolonews.core import clock

from ..actors.models import Actor
from ..models import Address, Copy, federates
from ..protocol.addresses import PUBLIC, own
from . import objects
from .models import Letter
from .objects import Json


class Signed(NamedTuple):
    sender: Actor
    activity: Json


def _id(*parts: object) -> str:
    return f"{own('ap_site')}/activities/{'/'.join(map(str, parts))}"


def _undone(activity: Json, id_: str) -> Json:
    common = {
        name: activity[name] for name in ("actor", "to", "cc", "audience") if name in activity
    }
    return common | {"id": id_, "type": "Undo", "object": activity}


def announcement(group: Actor, id_: str, announced: Json | str) -> Json:
    addressed = {"to": [PUBLIC], "cc": [f"{group.path}/followers"]}
    return {"id": id_, "type": "Announce", "actor": group.id, **addressed, "object": announced}


def creation(document: Json, id_: str, type_: str = "Create") -> Json:
    addressed = {name: document[name] for name in ("to", "cc", "audience")}
    return {
        "id": id_,
        "type": type_,
        "actor": document["attributedTo"],
        **addressed,
        "object": document,
    }


def _reason(item: Copy) -> str:
    """As the public log has it."""
    stub = (Post.objects if item.kind == "post" else Comment.objects).fetch(item.id)
    return stub.removal_reason if stub and federates(item.section) else ""


def _about_item(
    letter: Letter, item: Copy, is_announced: bool, polls_as_pages: bool
) -> Signed | None:
    id_, author = _id(letter.id), Actor.objects.get("user", item.user_id)
    is_withdrawal = letter.type in ("Delete", "Remove") and not letter.undo
    if not is_withdrawal and not (item.section_id == letter.group and objects.public_item(item)):
        return None
    if letter.type in ("Create", "Update"):
        if not (document := objects.item(item, polls_as_pages)):
            return None
        if letter.type == "Update" and not author.inbox:
            document["updated"] = clock.as_datetime(letter.time)
            id_ += "/direct" * (not is_announced)  # or NodeBB takes it for the announced one again
        return Signed(author, creation(document, letter.original or id_, letter.type))

    group = letter.peer or Actor.objects.get("section", letter.group).id
    activity = {
        "type": letter.type,
        "to": [PUBLIC],
        "cc": [group],
        "audience": group,
        "object": letter.address or objects.item_id(item),
    }
    sender, inner_id = Actor.objects.site(), f"{id_}/undone" if letter.undo else id_
    if letter.is_vote:
        sender = Actor.objects.get("user", letter.actor)
        del activity["to"], activity["cc"]
        id_, inner_id = letter.activity or id_, letter.undone or letter.activity or inner_id
    elif letter.type == "Pin":
        featured = f"{Actor.objects.get('section', letter.group).path}/featured"
        pin = {
            "id": id_,
            "type": "Remove" if letter.undo else "Add",
            "actor": sender.id,
            "target": featured,
        }
        return Signed(sender, activity | pin)
    elif letter.type == "Remove" and is_announced:
        activity |= {"type": "Delete", "summary": _reason(item)}
    elif letter.type in ("Delete", "Remove"):  # outside its group, only its author can take it back
        sender, activity["type"] = author, "Delete"
        if author.inbox:
            id_, inner_id = letter.original, letter.original + "#undone" * letter.undo
        elif letter.type == "Remove":
            id_, inner_id = f"{id_}/direct", f"{inner_id}/direct"
    activity |= {"id": inner_id, "actor": sender.id}
    return Signed(sender, _undone(activity, id_) if letter.undo else activity)


def _about_actor(letter: Letter) -> Signed:
    id_ = _id(letter.id)
    if letter.type == "Follow":
        site = Actor.objects.site()
        follow = {
            "id": _id("follow", letter.activity),
            "type": "Follow",
            "actor": site.id,
            "to": [letter.peer],
            "object": letter.peer,
        }
        return Signed(site, _undone(follow, id_) if letter.undo else follow)
    actor = Actor.objects.get(letter.kind or "user", letter.actor)
    if letter.type == "Close":
        closing = {
            "type": "Delete",
            "to": [PUBLIC],
            "object": actor.id,
            "removeData": letter.erases,
        }
        return Signed(actor, {"id": id_, "actor": actor.id, **closing})
    follow = {"id": letter.activity, "type": "Follow", "actor": letter.peer, "object": actor.id}
    return Signed(
        actor,
        {"id": id_, "type": letter.type, "actor": actor.id, "to": [letter.peer], "object": follow},
    )


def activity_for(letter: Letter, form: str, polls_as_pages: bool) -> Signed | None:
    """None if what it tells of has been hidden since."""
    if not letter.item:
        return _about_actor(letter)
    item = Address.objects.item(letter.kind, letter.item)
    signed = item and _about_item(letter, item, form in ("announce", "boost"), polls_as_pages)
    if not (item and signed) or form in ("direct", "copy"):
        return signed or None
    group = Actor.objects.get("section", letter.group)
    if form == "announce":
        return Signed(group, announcement(group, _id(letter.id, form), signed.activity))
    boost = announcement(
        group, _id("boost", letter.group, item.id), letter.address or objects.item_id(item)
    )
    return Signed(group, boost if letter.type == "Create" else _undone(boost, _id(letter.id, form)))
