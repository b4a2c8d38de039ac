from collections.abc import Iterable

from django.http import HttpResponse

from accounts.feeds.models import FeedKey
from accounts.http.pages import Request, page
from accounts.models import User
from yolonews.core.http.paths import path_to

from ..comments.models import Comment
from ..models import Post
from ..timeline.models import Timeline
from .writing import comment_entry, feed_response, post_entries


def _of_posts(
    request: Request, syntax: str, title: str, path: str, posts: Iterable[Post]
) -> HttpResponse:
    return feed_response(request, syntax, title, path, post_entries(posts))


@page("GET")
def top(request: Request, syntax: str) -> HttpResponse:
    return _of_posts(request, syntax, "", path_to("top"), Post.objects.top())


@page("GET")
def latest(request: Request, syntax: str) -> HttpResponse:
    return _of_posts(request, syntax, "latest", path_to("latest"), Post.objects.latest())


@page("GET")
def tagged(request: Request, tag: str, syntax: str) -> HttpResponse:
    return _of_posts(
        request, syntax, f"tagged {tag}", path_to("tag", tag), Post.objects.tagged(tag)
    )


@page("GET")
def from_domain(request: Request, domain: str, syntax: str) -> HttpResponse:
    return _of_posts(
        request,
        syntax,
        f"from {domain}",
        path_to("domain", domain),
        Post.objects.from_domain(domain),
    )


@page("GET")
def by_user(request: Request, name: str, syntax: str) -> HttpResponse:
    user = User.objects.named(name)
    return _of_posts(request, syntax, f"posts by {user.username}", user.path, Post.objects.by(user))


@page("GET")
def timeline(request: Request, secret: str, syntax: str) -> HttpResponse:
    reader = FeedKey.objects.owner(secret)
    return _of_posts(
        request,
        syntax,
        f"timeline of {reader.username}",
        path_to("timeline"),
        Timeline.objects.read(reader),
    )


@page("GET")
def thread(request: Request, post_id: int, syntax: str) -> HttpResponse:
    post = Post.objects.get(post_id)
    entries = map(comment_entry, Comment.objects.latest_on(post))
    return feed_response(request, syntax, f"comments on {post.title}", post.path, entries)
