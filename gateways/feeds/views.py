from collections.abc import Iterable

from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from accounts.feed_address.models import FeedKey
from accounts.http.pages import Request, page, window
from accounts.models import User
from posts.comments.models import Comment
from posts.models import Kind, Post
from posts.sections.models import Section
from posts.tags.models import Tag
from posts.timeline.models import Timeline
from search.throttle import count_search
from search.views import Asked
from yolonews.core.http.paths import path_to
from yolonews.core.languages import choosing
from yolonews.core.store.paging import Window

from .writing import comment_entry, feed_response, post_entries


def _window(request: Request) -> Window:
    return window(request)._replace(cursor=None)  # a feed has no pages


def _of_posts(
    request: Request, syntax: str, title: str, path: str, posts: Iterable[Post]
) -> HttpResponse:
    return feed_response(request, syntax, title, path, post_entries(posts))


@page("GET")
def top(request: Request, syntax: str) -> HttpResponse:
    # A member who moved in from Lobsters may have a token, which applies their mutes.
    reader = FeedKey.objects.owner_of_former(token) if (token := request.GET.get("token")) else None
    return _of_posts(
        request, syntax, "", path_to("top"), Post.objects.top(reader, _window(request))
    )


@page("GET")
def latest(request: Request, syntax: str) -> HttpResponse:
    return _of_posts(
        request,
        syntax,
        _("latest"),
        path_to("latest"),
        Post.objects.latest(window=_window(request)),
    )


@page("GET")
def tagged(request: Request, tag: str, syntax: str) -> HttpResponse:
    if (main := Tag.objects.heading(tag).name) != tag.lower():
        return HttpResponseRedirect(path_to("tag_feed", main, syntax, **request.GET.dict()))
    return _of_posts(
        request,
        syntax,
        _("tagged %(tag)s") % {"tag": tag},
        path_to("tag", tag),
        Post.objects.tagged(tag, window=_window(request)),
    )


@page("GET")
def from_domain(request: Request, domain: str, syntax: str) -> HttpResponse:
    return _of_posts(
        request,
        syntax,
        _("from %(domain)s") % {"domain": domain},
        path_to("domain", domain),
        Post.objects.from_domain(domain, window=_window(request)),
    )


@page("GET")
def by_user(request: Request, name: str, syntax: str) -> HttpResponse:
    user = User.objects.named(name)
    return _of_posts(
        request,
        syntax,
        _("posts by %(name)s") % {"name": user.username},
        user.path,
        Post.objects.by(user, window=_window(request)),
    )


@page("GET")
def timeline(request: Request, secret: str, syntax: str) -> HttpResponse:
    reader = FeedKey.objects.owner(secret)
    choosing.choose(request, request.visit.site.offered_languages, *reader.locale)
    return _of_posts(
        request,
        syntax,
        _("timeline of %(name)s") % {"name": reader.username},
        path_to("timeline"),
        Timeline.objects.read(reader, _window(request)),
    )


@page("GET")
def thread(request: Request, post_id: int, syntax: str) -> HttpResponse:
    post = Post.objects.get(post_id)
    entries = map(comment_entry, Comment.objects.latest_on(post))
    return feed_response(
        request, syntax, _("comments on %(title)s") % {"title": post.title}, post.path, entries
    )


@page("GET")
def active(request: Request, syntax: str) -> HttpResponse:
    return _of_posts(
        request,
        syntax,
        _("active"),
        path_to("active"),
        Post.objects.active(window=_window(request)),
    )


@page("GET")
def best(request: Request, period: str, syntax: str) -> HttpResponse:
    titles = {
        "day": _("best of the day"),
        "week": _("best of the week"),
        "month": _("best of the month"),
        "year": _("best of the year"),
        "all": _("best of all time"),
    }
    return _of_posts(
        request,
        syntax,
        titles[period],
        path_to("best", period),
        Post.objects.best(period, window=_window(request)),
    )


@page("GET")
def articles(request: Request, syntax: str) -> HttpResponse:
    return _of_posts(
        request,
        syntax,
        _("articles"),
        path_to("articles"),
        Post.objects.of_kind(Kind.NEWS, window=_window(request)),
    )


@page("GET")
def polls(request: Request, syntax: str) -> HttpResponse:
    return _of_posts(
        request,
        syntax,
        _("polls"),
        path_to("polls"),
        Post.objects.of_kind(Kind.POLL, window=_window(request)),
    )


@page("GET")
def comments(request: Request, syntax: str) -> HttpResponse:
    entries = map(comment_entry, Comment.objects.latest())
    return feed_response(request, syntax, _("newest comments"), path_to("comments"), entries)


@page("GET")
def search(request: Request, syntax: str) -> HttpResponse:
    asked = Asked.read(request)._replace(sort="date")
    count_search(request, request.viewer)
    found = asked.find(None, _window(request))
    return feed_response(
        request,
        syntax,
        _("search for %(query)s") % {"query": asked.text},
        path_to("search", **asked.parameters()),
        post_entries(found) if asked.kind == "posts" else map(comment_entry, found),
        asked.parameters(),
    )


def _of_section(
    request: Request, name: str, syntax: str, sort: str, reader: User | None
) -> HttpResponse:
    section = Section.objects.named(name, reader)
    posts = Post.objects.in_order(sort, "", reader, _window(request), section)
    return _of_posts(request, syntax, section.shown_title, section.path, posts)


@page("GET")
def section(request: Request, name: str, syntax: str, sort: str = "top") -> HttpResponse:
    return _of_section(request, name, syntax, sort, None)


@page("GET")
def private_section(request: Request, secret: str, name: str, syntax: str) -> HttpResponse:
    return _of_section(request, name, syntax, "latest", FeedKey.objects.owner(secret))
