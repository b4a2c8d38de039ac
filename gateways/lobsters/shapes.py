"""Lobsters' JSON, field for field."""

from collections.abc import Sequence
from math import log10
from typing import Any

from django.conf import settings

from accounts.models import User
from posts.comments.models import Comment
from posts.models import Post
from posts.tags.models import Tag
from yolonews.core import clock
from yolonews.core.http.paths import path_to
from yolonews.core.store.paging import how_many_fit
from yolonews.core.text import markup

from .models import short_id

Json = dict[str, Any]


def _time(seconds: float) -> str:
    return clock.as_datetime(seconds).isoformat(timespec="milliseconds")


def _story_url(post: Post) -> str:
    return f"{settings.SITE_URL}{path_to('lobsters_story', short_id(post))}/{post.path.rpartition('/')[2]}"


def stories(posts: Sequence[Post]) -> list[Json]:
    """Its pages are numbered, so none can end early. Those that don't fit come without their text."""
    count = how_many_fit(posts)
    return [story(post, with_text=n < count) for n, post in enumerate(posts)]


def story(post: Post, with_text: bool = True) -> Json:
    return {
        "short_id": short_id(post),
        "created_at": _time(post.time),
        "title": post.title,
        "url": post.url or "",
        "score": post.score,
        "flags": post.downvotes,
        "comment_count": post.comment_count,
        "description": markup.with_absolute_links(post.html) if with_text else "",
        "description_plain": post.text if with_text else "",
        "submitter_user": post.author,
        "user_is_author": post.is_by_its_author,
        "tags": sorted(post.tags),
        "short_id_url": settings.SITE_URL + path_to("lobsters_story", short_id(post)),
        "comments_url": _story_url(post),
    }


def comment(item: Comment, parent: Comment | None, post: Post) -> Json:
    by = "author" if item.deleted_by_author else "moderator"
    gone_text = "Comment held for moderation" if item.held else f"Comment removed by {by}"
    return {
        "short_id": short_id(item),
        "created_at": _time(item.time),
        "last_edited_at": _time(item.edited_time or item.time),
        "is_deleted": item.is_stub,
        "is_moderated": item.removed and not item.deleted_by_author,
        "score": item.score,
        "flags": 0,
        "parent_comment": parent and short_id(parent),
        "comment": f"<em>{gone_text}</em>"
        if item.is_stub
        else markup.with_absolute_links(item.html),
        "comment_plain": gone_text if item.is_stub else item.text,
        "depth": item.depth,
        "commenting_user": item.author or "",
        "short_id_url": settings.SITE_URL + path_to("lobsters_comment", short_id(item)),
        "url": f"{_story_url(post)}#c_{short_id(item)}",
    }


def user(member: User, inviter: User | None) -> Json:
    return {
        "username": member.username,
        "created_at": _time(member.created_time),
        "is_admin": member.is_admin,
        "is_moderator": member.is_staff,
        "karma": member.karma,
        "homepage": None,
        "about": markup.with_absolute_links(member.about_html),
        "avatar_url": member.avatar_url,
        "invited_by_user": inviter and inviter.username,
    }


def tag(listed: Tag) -> Json:
    hotness = (
        round(listed.rank_weight * log10(2), 2)
        if listed.hotness_mod is None
        else listed.hotness_mod
    )
    return {
        "tag": listed.tag,
        "description": listed.description,
        "privileged": listed.staff_only,
        "is_media": listed.is_media,
        "active": not listed.retired,
        "hotness_mod": hotness,
        "permit_by_new_users": not listed.not_for_newcomers,
        "category": listed.category,
    }
