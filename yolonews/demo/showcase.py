"""The demo's first page, which is written out rather than generated."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from accounts.models import User
from posts.comments.models import Comment
from posts.models import Post
from posts.validation import title_fields, url_fields
from posts.votes.models import Vote
from yolonews.core.clock import HOUR
from yolonews.core.text.writing import Writing

from .community import Community


def _thread(lines: list[str], post: dict[str, Any], cast: list[User]) -> Iterator[dict[str, Any]]:
    path: list[int] = []
    for n, (comment_id, line) in enumerate(
        zip(Post.objects.reserve_ids(len(lines)), lines, strict=True), 1
    ):
        speaker, text = line.split(" ", 1)
        del path[speaker.count(">") :]
        yield {
            "id": comment_id,
            "actor": cast[int(speaker.lstrip(">")) % len(cast)].id,
            "post": post["id"],
            "parent": path[-1] if path else None,
            "now": post["now"] + 420 * n,
            "writing": Writing(text).as_argument(),
        }
        path.append(comment_id)


def _votes(item: dict[str, Any], voters: list[User]) -> list[dict[str, Any]]:
    return [{"actor": u.id, "id": item["id"], "value": 1, "now": item["now"] + 60} for u in voters]


def fill_first_page(community: Community) -> None:
    stories = tomllib.loads(Path(__file__).with_name("stories.toml").read_text("utf-8"))["story"]
    for rank, (post_id, story) in enumerate(
        zip(Post.objects.reserve_ids(len(stories)), stories, strict=True)
    ):
        cast = community.random.sample(community.users, min(len(community.users), 90))
        post = {
            "id": post_id,
            "actor": cast[0].id,
            "now": community.now - (2 + rank / 4 + community.random.random()) * HOUR,
            "fields": title_fields(story["title"])
            | url_fields(story.get("url", ""))
            | {"tags": story["tags"]},
            "writing": Writing(story.get("text", "")).as_argument(),
        }
        Post.objects.load([post])
        comments = list(_thread(story.get("comments", []), post, cast))
        Comment.objects.load(comments)

        # Earlier comments get more, so that a thread reads in the order in which it was written.
        for_comments = [
            v for n, c in enumerate(comments) for v in _votes(c, cast[13 : 14 + len(comments) - n])
        ]
        Vote.objects.load(_votes(post, cast[1 : 12 + 240 // (rank + 3)]), for_comments)
