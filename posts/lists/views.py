from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import Any
from urllib.parse import quote

from django.contrib import messages
from django.http import HttpResponse, HttpResponsePermanentRedirect, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.http.pages import Request, go_back, page, window
from accounts.models import Role
from accounts.mutes.models import Mute
from yolonews.core import clock
from yolonews.core.errors import NotFound
from yolonews.core.http.paths import path_to
from yolonews.core.store.paging import Page

from ..models import Post
from ..polls.views import as_answered
from ..sections.models import Section
from ..tags.models import Tag
from .models import Front
from .rendering import post_rows, render_list

TAGS_SHOWN = 300


@page("GET", shared=True)
def top(request: Request) -> HttpResponse:
    front = Front.objects.read(request.viewer, window(request), request.visit.versions)
    parts = {
        "headline": post_rows([front.headline], request.viewer) if front.headline else b"",
        "pins": post_rows(front.pins, request.viewer) if front.pins else b"",
    }
    poll = front.poll and as_answered(request, front.poll)
    return render_list(
        request, "posts/lists/top.html", front.posts, parts, banner=front.banner, poll=poll
    )


@page("GET", shared=True)
def active(request: Request) -> HttpResponse:
    return render_list(
        request, "posts/lists/active.html", Post.objects.active(request.viewer, window(request))
    )


@page("GET", shared=True)
def best(request: Request, period: str = "week") -> HttpResponse:
    posts = Post.objects.best(period, request.viewer, window(request))
    return render_list(request, "posts/lists/best.html", posts, period=period)


@page("GET", role=Role.MEMBER)
def hidden(request: Request) -> HttpResponse:
    posts = Post.objects.hidden(request.member, window(request))
    return render_list(
        request,
        "posts/lists/hidden.html",
        posts,
        {"rows": post_rows(posts, request.member, "hidden")},
    )


@page("POST", role=Role.MEMBER)
def hide(request: Request, post_id: int) -> HttpResponse:
    post, is_hidden = Post.objects.get(post_id, request.member), request.POST.get("value") != "0"
    Mute.objects.set_hidden(request.member, post.id, is_hidden)
    if is_hidden:
        messages.success(request, _("It is hidden from your lists. Find it again under Saved."))
    return go_back(request, post.path)


@page("GET", shared=True)
def latest(request: Request) -> HttpResponse:
    return render_list(
        request, "posts/lists/latest.html", Post.objects.latest(request.viewer, window(request))
    )


@page("GET", shared=True)
def marked(request: Request, word: str) -> HttpResponse:
    posts = Post.objects.of_kind(word, request.viewer, window(request))
    return render_list(request, "posts/lists/marked.html", posts, word=word)


@page("GET", shared=True)
def of_day(request: Request, day: str = "") -> HttpResponse:
    today, one_day = clock.as_datetime(clock.now()).date(), timedelta(days=1)
    try:
        shown = date.fromisoformat(day) if day else today - one_day
    except ValueError:
        shown = date.max
    if not date(1970, 1, 2) <= shown <= today:
        raise NotFound(_("That is not a past day, written like %(day)s.") % {"day": today})
    posts = Post.objects.of_day(shown, request.viewer, window(request))
    after = shown + one_day if shown < today else None
    return render_list(
        request, "posts/lists/day.html", posts, day=shown, before=shown - one_day, after=after
    )


def _topic(
    request: Request,
    kind: str,
    name: str,
    posts: Page[Post],
    pins: Sequence[Post] = (),
    **more: Any,
) -> HttpResponse:
    viewer = request.viewer
    return render_list(
        request,
        "posts/lists/topic.html",
        posts,
        {"pins": post_rows(pins, viewer)},
        kind=kind,
        name=name.lower(),
        muted=bool(viewer and Mute.objects.has(viewer, kind, name)),
        moderates=bool(viewer and viewer.may_moderate()),
        **more,
    )


@page("GET", shared=True)
def tagged(request: Request, tag: str) -> HttpResponse:
    heading, part = Tag.objects.heading(tag, request.viewer), window(request)
    if heading.name != tag.lower():
        return HttpResponseRedirect(path_to("tag", heading.name))
    posts = Post.objects.tagged(tag, request.viewer, part)
    if not (posts or posts.is_filtered or part.cursor):
        for section in Section.objects.directory(request.visit.versions).sections:
            if section.from_tag == heading.name and section.admits(request.viewer):
                return HttpResponseRedirect(section.path)
    posts = replace(posts, items=[post for post in posts if post.id not in heading.pin_ids])
    shows_pins = heading.pin_ids and not part.cursor
    pins = Post.objects.listed_among(heading.pin_ids, request.viewer, part) if shows_pins else ()
    return _topic(
        request,
        "tag",
        tag,
        posts,
        pins=pins,
        description=heading.description,
        followed=heading.followed,
    )


@page("GET", shared=True)
def from_domain(request: Request, domain: str) -> HttpResponse:
    if domain.endswith((".rss", ".json")):  # as Lobsters has them
        return HttpResponsePermanentRedirect(f"/domain/{quote(domain)}")
    return _topic(
        request, "domain", domain, Post.objects.from_domain(domain, request.viewer, window(request))
    )


@page("GET", shared=True)
def tags(request: Request) -> HttpResponse:
    return render(
        request,
        "posts/tags.html",
        {
            "tags": sorted(Post.objects.popular_tags(TAGS_SHOWN)),
            "followed": Tag.objects.followed_by(request.viewer) if request.viewer else (),
            "listed": [tag for tag in Tag.objects.listed().values() if not tag.retired],
        },
    )


@page("GET", role=Role.MEMBER)
def saved(request: Request) -> HttpResponse:
    posts = Post.objects.saved(request.member, window(request))
    rows = post_rows(posts, request.member, "saved")
    return render_list(request, "posts/lists/voted.html", posts, {"rows": rows}, direction="up")


@page("POST", role=Role.MEMBER)
def unsave(request: Request, post_id: int) -> HttpResponse:
    Post.objects.unsave(request.member, post_id)
    return go_back(request, path_to("saved"))


@page("GET", role=Role.MEMBER)
def downvoted(request: Request) -> HttpResponse:
    return render_list(
        request,
        "posts/lists/voted.html",
        Post.objects.downvoted(request.member, window(request)),
        direction="down",
    )
