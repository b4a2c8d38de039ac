from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from accounts.http.pages import Request, page, window
from accounts.models import Role
from accounts.mutes.models import Mute
from yolonews.core.store.paging import Page

from ..models import Post
from .models import Front

TAGS_SHOWN = 300


def render_list(request: Request, template: str, posts: Page[Post], **context: Any) -> HttpResponse:
    return render(request, f"posts/lists/{template}.html", {"posts": posts, **context})


@page("GET", shared=True)
def top(request: Request) -> HttpResponse:
    return render(
        request,
        "posts/lists/top.html",
        {"front": Front.objects.read(request.viewer, window(request), request.visit.versions)},
    )


@page("GET", shared=True)
def latest(request: Request) -> HttpResponse:
    return render_list(request, "latest", Post.objects.latest(request.viewer, window(request)))


def _topic(request: Request, kind: str, name: str, posts: Page[Post]) -> HttpResponse:
    muted = request.viewer and Mute.objects.has(request.viewer, kind, name)
    return render_list(request, "topic", posts, kind=kind, name=name.lower(), muted=muted)


@page("GET", shared=True)
def tagged(request: Request, tag: str) -> HttpResponse:
    return _topic(request, "tag", tag, Post.objects.tagged(tag, request.viewer, window(request)))


@page("GET", shared=True)
def from_domain(request: Request, domain: str) -> HttpResponse:
    return _topic(
        request, "domain", domain, Post.objects.from_domain(domain, request.viewer, window(request))
    )


@page("GET", shared=True)
def tags(request: Request) -> HttpResponse:
    return render(
        request, "posts/tags.html", {"tags": sorted(Post.objects.popular_tags(TAGS_SHOWN))}
    )


@page("GET", role=Role.MEMBER)
def saved(request: Request) -> HttpResponse:
    return render_list(
        request, "voted", Post.objects.upvoted(request.member, window(request)), direction="up"
    )


@page("GET", role=Role.MEMBER)
def downvoted(request: Request) -> HttpResponse:
    return render_list(
        request, "voted", Post.objects.downvoted(request.member, window(request)), direction="down"
    )
