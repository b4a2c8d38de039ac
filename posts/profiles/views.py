"""A user's page. It is not in `accounts`, which can't import the posts and comments that it shows."""

from collections.abc import Hashable
from typing import Any

from django.http import HttpResponse, HttpResponsePermanentRedirect
from django.template.loader import render_to_string
from markupsafe import Markup

from accounts.follows.models import Follow
from accounts.http.pages import Request, page, window
from accounts.karma.models import Karma
from accounts.models import User
from accounts.mutes.models import Mute
from yolonews.core.caching import Topic
from yolonews.core.caching.fragments import macro
from yolonews.core.caching.frames import Part
from yolonews.core.store.paging import Page
from yolonews.core.text import formats
from yolonews.core.wording import refusal

from ..comments.models import Comment
from ..comments.rendering import comment_rows
from ..lists.rendering import post_rows, render_list
from ..models import Post

TOPICS = (Topic.POSTS, Topic.PEOPLE)


def _rows(items: Page[Any], tab: str, viewer: User | None) -> Part:
    if tab == "posts":
        return post_rows(items, viewer)
    if tab == "comments":
        return comment_rows(items, viewer)
    return macro("posts/profiles/macros.html", "people")(items) if items else ""


def _render_profile(request: Request, user: User, tab: str, items: Page[Any]) -> HttpResponse:
    viewer = request.viewer
    if user.application and not (viewer and viewer.may_moderate()):
        raise refusal("no_such_user")
    is_mine = bool(viewer and viewer.id == user.id)
    parts = {"rows": _rows(items, tab, viewer), "joined": formats.time_element(user.created_time)}
    context: dict[str, Hashable] = {"follow": Follow.objects.summary(user, viewer)}
    if viewer and is_mine:
        context["pending_karma"] = Karma.objects.pending(user)
        parts["probation"] = Markup(render_to_string("accounts/probation.html", request=request))
        parts["held"] = post_rows(
            Post.objects.waiting_of(user, viewer) if tab == "posts" else (), viewer
        )
    elif viewer:
        context["muted"] = Mute.objects.has(viewer, "user", user.username)
        context["moderates"] = viewer.may_moderate()
    return render_list(
        request,
        "posts/profiles/profile.html",
        items,
        parts,
        user=user,
        tab=tab,
        is_mine=is_mine,
        **context,
    )


@page("GET", shared=True, depends_on=TOPICS)
def posts(request: Request, name: str) -> HttpResponse:
    if (user := User.objects.find(name)) is None:
        return HttpResponsePermanentRedirect(
            User.objects.found(User.objects.formerly_named(name)).path
        )
    return _render_profile(
        request, user, "posts", Post.objects.by(user, request.viewer, window(request))
    )


@page("GET", shared=True, depends_on=TOPICS)
def comments(request: Request, name: str) -> HttpResponse:
    user = User.objects.named(name)
    return _render_profile(
        request, user, "comments", Comment.objects.by(user, request.viewer, window(request))
    )


@page("GET", shared=True, depends_on=TOPICS)
def followers(request: Request, name: str) -> HttpResponse:
    user = User.objects.named(name)
    return _render_profile(
        request, user, "followers", Follow.objects.followers(user, window(request))
    )


@page("GET", shared=True, depends_on=TOPICS)
def following(request: Request, name: str) -> HttpResponse:
    user = User.objects.named(name)
    return _render_profile(
        request, user, "following", Follow.objects.following(user, window(request))
    )
