"""Who gets a letter, and in which forms.

announce: the group passes it on.        direct: from whoever did it.
boost: the group shares the bare post.   copy: as direct, but only for programs that ignore the group's announcements.
"""

from posts.comments.models import Comment

from ..actors.models import Actor
from ..models import Address, Copy
from ..protocol.addresses import host_of
from .models import Letter, Recipients


def _inboxes(*user_ids: int) -> list[str]:
    return [inbox for user_id in user_ids if (inbox := Actor.objects.get("user", user_id).inbox)]


def _answered(item: Copy) -> list[int]:
    """The author of what a comment answers."""
    if item.kind != "comment":
        return []
    parent_id = Comment.objects.parent_id_of(item.id)
    parent = (
        Address.objects.item("comment", parent_id)
        if parent_id
        else Address.objects.item("post", item.post_id)
    )
    return [parent.user_id] if parent else []


def recipients(letter: Letter) -> Recipients:
    if letter.inbox and not letter.item:
        return {letter.inbox: ["direct"]}
    if letter.type == "Close":
        return {inbox: ["direct"] for inbox in Letter.objects.every_inbox()}
    if not (item := Address.objects.item(letter.kind, letter.item)):
        return {}
    author = Actor.objects.get("user", item.user_id)
    is_about_words = letter.type in ("Create", "Update", "Delete", "Remove")
    is_from_here = (
        not letter.activity
        if letter.is_vote
        else is_about_words and not (author.inbox or item.activity_id or letter.address)
    )

    personal = []
    if is_from_here and is_about_words and not letter.moved:
        personal = Actor.objects.inboxes_of_followers(author) + _inboxes(
            *letter.named, *_answered(item)
        )
    elif is_from_here and letter.is_vote:
        personal = _inboxes(item.user_id)
    if letter.peer:
        inboxes = [letter.inbox, *personal] * is_from_here
        if letter.type == "Remove" and item.removed_there:
            # PieFed would take the author's Undo as lifting its own moderators' removal.
            inboxes = [each for each in inboxes if host_of(each) != host_of(letter.peer)]
        return {inbox: ["direct"] for inbox in inboxes}
    if letter.type in ("Create", "Update") and not (is_from_here or letter.original):
        return {}  # its author has sent nothing that could be passed on

    forms = ["announce"]
    forms += ["copy"] * (
        is_from_here and is_about_words and letter.type != "Create" and not letter.moved
    )
    forms += ["boost"] * (
        item.kind == "post" and is_about_words and letter.type != "Update" and not letter.undo
    )
    inboxes = Actor.objects.inboxes_of_followers(Actor.objects.get("section", letter.group))
    inboxes += [author.inbox] * (bool(author.inbox) and not letter.is_vote)
    found = {inbox: forms for inbox in inboxes if host_of(inbox) != host_of(letter.activity)}
    for inbox in personal:
        if inbox not in found:
            found[inbox] = ["direct"]
        elif not {"copy", "direct"} & set(found[inbox]):
            found[inbox] = ["announce", "copy", *forms[1:]]
    return found
