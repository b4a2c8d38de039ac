from __future__ import annotations

import re
from collections.abc import Iterable
from html import escape
from typing import Any, ClassVar

from django.conf import settings

from accounts import keys as account_keys
from accounts.models import User
from posts import keys
from posts.comments.models import Comment
from posts.items import Item
from posts.models import Kind, Post
from yolonews.core.store.manager import Manager, Record
from yolonews.core.store.scripts import Script
from yolonews.core.text.markup import with_absolute_links

LISTS = ("top", "new", "best", "ask", "show", "job")


class HackerNews:
    """The site in the shapes of Hacker News's API."""

    objects: ClassVar[HackerNewsManager]


ITEM = Script("gateways/hackernews/item")
RANKED = Script("gateways/hackernews/ranked")
SUBMITTED = Script("gateways/hackernews/submitted")
LIST_LENGTH = 500
MAX_SUBMITTED = 2000
JOB_TITLE = re.compile(r"(?i:job):")  # "Job Control: ..." is a plain story

Json = dict[str, Any]


def _is_job(title: str, tags: Iterable[str]) -> bool:
    return bool({"job", "jobs"} & set(tags) or JOB_TITLE.match(title))


def _without_empty(item: Json) -> Json:
    return {name: value for name, value in item.items() if value not in (None, "", [])}


def _as_item(item: Item, place: Json, content: Json) -> Json:
    shown = (
        {"deleted": True}
        if item.is_stub
        else {"by": item.author, "text": with_absolute_links(item.html).strip(), **content}
    )
    return _without_empty({"id": item.id, "time": int(item.time), **place, **shown})


def _as_story(post: Post, kids: list[int], parts: list[int]) -> Json:
    kind = (
        "poll" if post.kind is Kind.POLL else "job" if _is_job(post.title, post.tags) else "story"
    )
    content = {
        "title": post.title,
        "url": post.url,
        "score": post.score,
        "descendants": post.comment_count,
        "parts": parts,
    }
    return _as_item(post, {"type": kind, "kids": kids}, content)


def _as_option(poll: Post, answer: Record) -> Json:
    place = {"id": int(answer["id"]), "type": "pollopt", "poll": poll.id}
    return _as_item(poll, place, {"text": escape(answer["text"]), "score": int(answer["votes"])})


class HackerNewsManager(Manager[HackerNews]):
    def item(self, item_id: int) -> Json | None:
        if not (found := ITEM(id=item_id)):
            return None
        kids = list(map(int, found["kids"]))
        if "comment" in found:
            comment = Comment.from_record(found["comment"])
            return _as_item(
                comment,
                {"type": "comment", "parent": comment.parent_id or comment.post_id, "kids": kids},
                {"score": comment.score},
            )
        post = Post.from_record(found["post"])
        return (
            _as_option(post, found["answer"])
            if "answer" in found
            else _as_story(post, kids, list(map(int, found["parts"])))
        )

    def user(self, username: str) -> Json | None:
        if not (user := User.objects.find(username) or User.objects.formerly_named(username)):
            return None
        newest = sorted(SUBMITTED(user=user.id, count=MAX_SUBMITTED), reverse=True)
        profile = {
            "id": user.username,
            "created": int(user.created_time),
            "karma": user.karma,
            "about": with_absolute_links(user.about_html).strip(),
        }
        return _without_empty(profile) | {
            "submitted": [item_id for _, item_id in newest[:MAX_SUBMITTED]]
        }

    def stories(self, name: str) -> list[int]:
        key, count = (
            (keys.latest(), LIST_LENGTH) if name == "new" else (keys.top(), settings.TOP_SIZE)
        )
        ranked = list(RANKED(key=key, count=count, word=name))
        if name == "best":
            ranked.sort(key=lambda post: -post[1])
        return [
            post_id
            for post_id, _score, title, tags, is_marked in ranked
            if {"ask": is_marked, "show": is_marked, "job": _is_job(title, tags.split())}.get(
                name, True
            )
        ][:LIST_LENGTH]

    def updates(self) -> Json:
        pipeline = self.pipeline().zrevrange(keys.changed_items(), 0, -1)
        items, users = pipeline.zrevrange(account_keys.changed_users(), 0, -1).execute()
        return {
            "items": list(map(int, items)),
            "profiles": [user.username for user in User.objects.fetch_many(users)],
        }


HackerNews.objects = HackerNewsManager()
