"""A user's page. It is not in `accounts`, which can't import the posts and comments that it shows."""

from typing import Any

from django.http import HttpResponse, HttpResponsePermanentRedirect
from django.shortcuts import render

from accounts.follows.models import Follow
from accounts.http.pages import Request, page, window
from accounts.karma.models import Karma
from accounts.models import User
from accounts.mutes.models import Mute
from yolonews.core.caching import Topic
from yolonews.core.wording import refusal

from ..comments.models import Comment
from ..models import Post

TOPICS = (Topic.POSTS, Topic.PEOPLE)


def _render_profile(request: Request, user: User, tab: str, **context: Any) -> HttpResponse:
    viewer = request.viewer
    if user.application and not (viewer and viewer.may_moderate()):
        raise refusal("no_such_user")
    if viewer and viewer.id == user.id:
        context |= {"is_mine": True, "pending_karma": Karma.objects.pending(user)}
        context["held"] = Post.objects.waiting_of(user, viewer) if tab == "posts" else ()
    elif viewer:
        context["muted"] = Mute.objects.has(viewer, "user", user.username)
    context |= {"user": user, "tab": tab, "follow": Follow.objects.summary(user, viewer)}
    return render(request, "posts/profile.html", context)


@page("GET", shared=True, depends_on=TOPICS)
def posts(request: Request, name: str) -> HttpResponse:
    if (user := User.objects.find(name)) is None:
        return HttpResponsePermanentRedirect(
            User.objects.found(User.objects.formerly_named(name)).path
        )
    return _render_profile(
        request, user, "posts", items=Post.objects.by(user, request.viewer, window(request))
    )


@page("GET", shared=True, depends_on=TOPICS)
def comments(request: Request, name: str) -> HttpResponse:
    user = User.objects.named(name)
    return _render_profile(
        request, user, "comments", items=Comment.objects.by(user, request.viewer, window(request))
    )


@page("GET", shared=True, depends_on=TOPICS)
def followers(request: Request, name: str) -> HttpResponse:
    user = User.objects.named(name)
    return _render_profile(
        request, user, "followers", items=Follow.objects.followers(user, window(request))
    )


@page("GET", shared=True, depends_on=TOPICS)
def following(request: Request, name: str) -> HttpResponse:
    user = User.objects.named(name)
    return _render_profile(
        request, user, "following", items=Follow.objects.following(user, window(request))
    )
