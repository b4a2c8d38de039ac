"""Every state that an item can be in: how it gets there, how it comes back, and who may read it meanwhile.

This is written apart from `posts/visibility.py`, and from what the manual says, so that each checks the other.
"""

from collections.abc import Callable
from typing import NamedTuple
from unittest.mock import patch

from posts.models import Post
from tests.support.moderating import remove, report, restore
from yolonews.core import store
from yolonews.core.caching import Topic
from yolonews.core.store import lua
from yolonews.core.store.scripts import Script

# `staff` is an admin. `moderator` is one of the site's, on no list, and `warden` moderates only the pier.
EVERYONE = {"visitor", "reader", "author", "commenter", "staff", "moderator", "warden"}
MEMBERS = EVERYONE - {"visitor"}
STAFF = {"staff", "moderator"}
LISTED = {"author", "commenter", "staff"}


class State(NamedTuple):
    enter: Callable  # these two take the `World`, and the item
    leave: Callable | None
    readers: set[str]
    thread_readers: set[str] = EVERYONE  # of a comment under it, besides its own writer
    starts: str = (
        "public"  # or "held", "draft", "scheduled" or "closed", for what has never been public
    )
    kinds: tuple[str, ...] = ("post", "comment")
    # For whom a post exists, if only as a stub. By default, its readers.
    knowers: set[str] | None = None
    section: str = ""


def becomes(**fields):
    """For a state that no route leads to yet."""
    source = """#!lua
        local item = read_hash(keys.post(args.id)) or read_hash(keys.comment(args.id))
        require('posts/lifecycle').change(item, args.fields)"""
    real = lua.source_of

    def source_of(name, *more):
        return source if name == "test/change" else real(name, *more)

    def enter(world, item):
        with patch.object(lua, "source_of", source_of):
            Script("test/change", changes=[Topic.POSTS])(id=item.id, fields=fields)

    return enter


def nothing(world, item):
    pass


def approve(world, item):
    world.staff.api("POST", f"moderation/{item.kind}s/{item.id}/approve/")


def edit_in_a_watched_word(world, item):
    item.author.api("PATCH", f"{item.kind}s/{item.id}/", {"text": f"{item.text} casino"})


def dismiss(world, item):
    world.staff.api("POST", f"moderation/reports/{item.kind}/{item.id}/", {"outcome": "dismiss"})


def remove_but_keep_comments(world, item):
    world.staff.api("POST", f"moderation/posts/{item.id}/remove/", {"keep_comments": True})


def delete(world, item):
    item.author.api("DELETE", f"{item.kind}s/{item.id}/")


def merge(world, item):
    item.main = world.commenter.submit("The same story", url=f"https://other.example/{item.id}")
    world.staff.api("PUT", f"moderation/posts/{item.id}/merge/", {"into": item.main["id"]})


def delete_main(world, item):
    world.commenter.api("DELETE", f"posts/{item.main['id']}/")


def removal(world, item):
    remove(world.staff, item.kind, vars(item))


def restoration(world, item):
    restore(world.staff, item.kind, vars(item))


def reports(world, item):
    report(world.reporter, item.kind, vars(item))


def both(first, second):
    return lambda world, item: (first(world, item), second(world, item))


def submit(world, item):
    item.draft.submit()


def accept(world, item):
    item.draft.decide(world.staff, "accept")


def erase(world, item):
    item.author.close(erase=True)


def move(name):
    return lambda world, item: world.staff.api(
        "PATCH", f"moderation/posts/{item.id}/", {"section": name}
    )


def set_visibility(name, visibility):
    return lambda world, item: world.staff.api(
        "PATCH", f"sections/{name}/", {"visibility": visibility}
    )


def drop_the_reader(world, item):
    world.staff.api("DELETE", "sections/left/members/reader/")


def publish(world, item):
    store.client().zadd("posts.scheduled", {item.id: 1})
    store.client().hset(f"post:{item.id}", "publishAt", 1)
    Post.objects.publish_due()


INSIDERS, POSTS = {"author", *STAFF}, ("post",)
# An author keeps their own words: in their export, and in what the moderators write to them.
STATES = {
    "draft": State(nothing, both(submit, accept), MEMBERS, starts="draft", kinds=POSTS),
    "candidate": State(submit, accept, INSIDERS, starts="draft", kinds=POSTS),
    "held": State(nothing, approve, INSIDERS, starts="held"),
    "rejected": State(removal, both(restoration, approve), INSIDERS, starts="held"),
    "held for an edit": State(edit_in_a_watched_word, approve, INSIDERS, INSIDERS),
    "hidden by reports": State(reports, dismiss, INSIDERS, INSIDERS),
    "held for no known cause": State(
        becomes(state="held"), becomes(state="published"), INSIDERS, INSIDERS
    ),
    "held, then deleted": State(both(reports, delete), None, {"author", *STAFF}, knowers=EVERYONE),
    "removed": State(removal, restoration, INSIDERS, STAFF, knowers=EVERYONE),
    "removed after reports": State(
        both(reports, removal), restoration, INSIDERS, STAFF, knowers=EVERYONE
    ),
    "removed alone": State(
        remove_but_keep_comments, restoration, INSIDERS, kinds=POSTS, knowers=EVERYONE
    ),
    "deleted": State(delete, None, {"author"}, knowers=EVERYONE),
    "erased": State(erase, None, set(), knowers=EVERYONE),
    "scheduled": State(nothing, publish, INSIDERS, starts="scheduled", kinds=POSTS),
    "written in a private section": State(
        nothing, move(""), LISTED, LISTED, "closed", POSTS, section="vault"
    ),
    "written in a section for members": State(
        nothing, move(""), MEMBERS, MEMBERS, "closed", POSTS, section="lounge"
    ),
    "in a section that its reader has left": State(
        drop_the_reader, move(""), LISTED, LISTED, "closed", POSTS, section="left"
    ),
    "moved into a private section": State(move("vault"), move(""), LISTED, LISTED, kinds=POSTS),
    "in a section that became private": State(
        set_visibility("closing", "private"),
        set_visibility("closing", "public"),
        LISTED,
        LISTED,
        kinds=POSTS,
        section="closing",
    ),
    "merged": State(merge, delete_main, EVERYONE, kinds=POSTS),
    "merged, then removed": State(
        both(merge, removal),
        both(restoration, delete_main),
        INSIDERS,
        STAFF,
        kinds=POSTS,
        knowers=EVERYONE,
    ),
    "merged, then deleted": State(
        both(merge, delete), None, {"author"}, kinds=POSTS, knowers=EVERYONE
    ),
}
