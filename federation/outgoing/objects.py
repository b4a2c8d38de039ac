"""Members, sections, posts and comments as ActivityPub has them. Each is only what a visitor could read."""

import re
from typing import Any

from django.conf import settings
from django.utils.html import escape

from accounts.models import User
from posts.comments.models import Comment
from posts.items import Item
from posts.models import Kind, Post
from posts.polls.models import Poll
from posts.sections.models import Section
from yolonews.core import clock
from yolonews.core.site import Site
from yolonews.core.text import markup

from ..actors.models import Actor, Reach
from ..models import Address, Copy, federates
from ..protocol.addresses import PUBLIC, is_own, own, own_host

Json = dict[str, Any]
RELATIVE_LINK = re.compile(r"(\]\(<?|^ {0,3}\[[^\]\n]{1,200}\]: *)/(?!/)", re.MULTILINE)
MENTION = re.compile(r"(?<![\w@/=.])@([\w-]{1,64})(?![\w@])")


def _absolute(path: str) -> str:
    return f"{settings.SITE_URL}{path}"


def group_id(section_id: int) -> str:
    section = Section.objects.directory().get(section_id)
    return (section and section.mirror_id) or Actor.objects.get("section", section_id).id


def item_id(item: Copy) -> str:
    """What moved in with its community, but not under the old domain, has a new id."""
    if item.address and (
        is_own(item.address) or not Actor.objects.get("user", item.user_id).has_moved
    ):
        return item.address
    return own(f"ap_{item.kind}", item.id)


def _actor(actor: Actor, type_: str, name: str, path: str) -> Json:
    public_key = Actor.objects.with_keys(actor).public_key
    return {
        "id": actor.id,
        "type": type_,
        "preferredUsername": name,
        "url": _absolute(path),
        "inbox": own("ap_inbox"),
        "endpoints": {"sharedInbox": own("ap_inbox")},
        "outbox": f"{actor.path}/outbox",
        "followers": f"{actor.path}/followers",
        "publicKey": {"id": actor.key_id, "owner": actor.id, "publicKeyPem": public_key},
    }


def site_actor(site: Site) -> Json:
    # Lemmy takes follows and moderation from a Service, but not from an Application.
    document = _actor(Actor.objects.site(), "Service", own_host().partition(":")[0], "/")
    return document | {
        "name": site.name,
        "summary": escape(site.description),
        "discoverable": False,
    }


def person(user: User) -> Json:
    type_ = "Service" if user.is_bot else "Person"
    document = _actor(Actor.objects.get("user", user.id), type_, user.username, user.path)
    icon = {"icon": {"type": "Image", "url": user.avatar_url}} if user.avatar else {}
    return (
        document
        | icon
        | {
            "name": user.username,
            "summary": markup.with_absolute_links(user.about_html),
            "published": user.created_at,
            "discoverable": Reach.objects.of(user).followable,
        }
    )


def group(site: Site, section: Section | None) -> Json:
    actor = Actor.objects.get("section", section.id if section else 0)
    name, path = (section.name, section.path) if section else (site.federation_group, "/")
    description = section.description if section else site.description
    rules = Section.objects.rules(section).get("rules", "") if section else ""
    return _actor(actor, "Group", name, path) | {
        "name": section.title if section else site.name,
        "summary": f"<p>{escape(description)}</p>{markup.with_absolute_links(markup.render(rules))}",
        "attributedTo": f"{actor.path}/moderators",
        "featured": f"{actor.path}/featured",
        "postingRestrictedToMods": bool(section and (section.moderators_only or section.archived)),
        "sensitive": False,
        "discoverable": True,
    }


def _mention(user: User) -> Json:
    name = user.username if user.is_remote else f"{user.username}@{own_host()}"
    return {"type": "Mention", "href": Actor.objects.get("user", user.id).id, "name": f"@{name}"}


def _common(item: Item, copy: Copy, path: str, answered: list[User]) -> Json:
    named = {user.id: user for user in (*answered, *User.objects.find_many(item.mentions))}
    mentions = [
        _mention(user)
        for user in named.values()
        if user.status != "closed" and user.id != item.user_id
    ]
    author, audience = Actor.objects.get("user", item.user_id), group_id(copy.section_id)
    names = {name.lower() for name in item.mentions}
    text = MENTION.sub(
        lambda m: f"{m[0]}@{own_host()}" if m[1].lower() in names else m[0], item.text
    )
    document = {
        "id": item_id(copy),
        "attributedTo": author.id,
        "to": [audience, PUBLIC],
        "cc": [f"{author.path}/followers"] * (not author.inbox)
        + [mention["href"] for mention in mentions],
        "audience": audience,
        "content": markup.with_absolute_links(item.html),
        "mediaType": "text/html",
        "source": {
            "content": RELATIVE_LINK.sub(rf"\1{settings.SITE_URL}/", text),
            "mediaType": "text/markdown",
        },
        "published": item.created_at,
        "tag": mentions,
    }
    if not author.inbox:
        document["url"] = _absolute(path)
    if updated := copy.time or item.edited_time:
        document["updated"] = clock.as_datetime(updated)
    return document


def _with_answers(document: Json, post: Post, as_page: bool) -> Json:
    poll = Poll.objects.get(post.id)
    if as_page:
        listed = "".join(f"<li>{escape(answer.text)}</li>" for answer in poll.answers)
        del document["source"]
        return document | {
            "content": f'<ul>{listed}</ul><p><a href="{document["url"]}">{document["url"]}</a></p>'
        }
    answers = [
        {
            "type": "Note",
            "name": answer.text,
            "replies": {"type": "Collection", "totalItems": answer.votes},
        }
        for answer in poll.answers
    ]
    # A poll here is open until the next one begins, but peers need a time.
    ends = clock.as_datetime(clock.now() + 30 * clock.DAY if poll.is_current else post.time)
    return (
        document
        | ({} if poll.is_current else {"closed": ends})
        | {
            "type": "Question",
            "content": f"<p>{escape(post.title)}</p>",
            "oneOf": answers,
            "votersCount": poll.total_votes,
            "endTime": ends,
        }
    )


def _post(post: Post, copy: Copy, polls_as_pages: bool) -> Json:
    document: Json = _common(post, copy, post.path, []) | {
        "type": "Article" if post.kind is Kind.NEWS else "Page",
        "name": post.title,
        "attachment": [{"type": "Link", "href": post.url}] if post.url else [],
        "language": {"identifier": post.language.partition("-")[0], "name": post.language},
        "commentsEnabled": post.takes_comments,
        "stickied": post.pinned,
        "sensitive": False,
    }
    document["tag"] += [
        {"type": "Hashtag", "name": f"#{tag}", "href": own("tag", tag)} for tag in post.tags
    ]
    return _with_answers(document, post, polls_as_pages) if post.kind is Kind.POLL else document


def _comment(comment: Comment, copy: Copy) -> Json | None:
    kind = "comment" if comment.parent_id else "post"
    if not (parent := Address.objects.item(kind, comment.parent_id or comment.post_id)):
        return None
    answered = [] if parent.is_gone or parent.is_held else [User.objects.get(parent.user_id)]
    return _common(comment, copy, comment.path, answered) | {
        "type": "Note",
        "inReplyTo": item_id(parent),
    }


def public_item(copy: Copy) -> Post | Comment | None:
    """If other servers may have it."""
    item = (Post.objects if copy.kind == "post" else Comment.objects).fetch(copy.id)
    return item if item and item.is_public and federates(copy.section) else None


def item(copy: Copy, polls_as_pages: bool = False) -> Json | None:
    """Lemmy takes no Question, so for it a poll is a page that lists its answers."""
    found = public_item(copy)
    if not found or User.objects.get(copy.user_id).status == "closed":
        return None
    return _post(found, copy, polls_as_pages) if isinstance(found, Post) else _comment(found, copy)
