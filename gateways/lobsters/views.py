from functools import partial

from django.http import HttpResponse, HttpResponsePermanentRedirect, HttpResponseRedirect
from django.utils.translation import gettext as _

from accounts.feed_address.models import FeedKey
from accounts.http.pages import Request, page
from accounts.models import User
from posts.comments.models import Comment
from posts.models import Post
from posts.tags.models import Tag
from yolonews.core.http import json_response, number_in
from yolonews.core.http.paths import path_to
from yolonews.core.text.links import clean_url
from yolonews.core.text.validation import validated
from yolonews.core.wording import refusal

from ..feeds.writing import comment_entry, feed_response, post_entries
from . import moved, shapes
from .models import PAGE_SIZE, Lister, Lobsters, period_of

MAX_UNLISTED_TAGS = 1000


def _json(data: object) -> HttpResponse:
    return json_response(data, headers={"Access-Control-Allow-Origin": "*"})


def _list(name: str, subject: str, reader: User | None) -> tuple[Lister, str]:
    """What reads it, and the path of its page here."""
    posts = Post.objects
    match name:
        case "newest" | "recent":
            return posts.latest, path_to("latest")
        case "active":
            return posts.active, path_to("active")
        case "top":
            return partial(posts.best, period := period_of(subject)), path_to("best", period)
        case "t":
            return partial(posts.tagged, subject), path_to("tag", subject)
        case "categories":
            tags = Lobsters.objects.tags_in(subject)
            return partial(posts.with_any_tag, tags), path_to("tag", ",".join(tags))
        case "domain" | "domains" | "origins":
            domain = subject.partition("/")[0]
            lister = posts.from_origin if "/" in subject else posts.from_domain
            return partial(lister, subject), path_to("domain", domain)
        case "~":
            user = Lobsters.objects.user(subject)
            return partial(posts.by, user), user.path
        case "saved" | "upvoted" | "hidden":
            own = (
                posts.hidden
                if name == "hidden"
                else posts.saved_elsewhere
                if name == "saved"
                else posts.upvoted
            )
            path = path_to("hidden" if name == "hidden" else "saved")
            return lambda _viewer, window: own(User.objects.found(reader), window), path
    return posts.top, path_to("top")


def _token_owner(request: Request) -> User | None:
    token = request.GET.get("token")
    return FeedKey.objects.owner_of_former(token) if token else None


@page("GET")
def stories(
    request: Request, name: str = "", subject: str = "", number: str = "", suffix: str = ""
) -> HttpResponse:
    """A list's JSON and its feed are served where they were, and its page redirects."""
    reader = _token_owner(request) if suffix == "rss" else None
    lister, path = _list(name, subject, reader)
    page_number = number_in(number or request.GET.get("page"))
    if suffix == "json" or (name == "hottest" and not suffix):
        return _json(shapes.stories(Lobsters.objects.page(lister, None, page_number)))
    if suffix == "rss":
        entries = post_entries(Lobsters.objects.page(lister, reader, page_number))
        return feed_response(request, "rss", f"{name} {subject}".strip("~ "), path, entries)
    if not name and page_number > 1:
        path = path_to("top", cursor=min((page_number - 1) * PAGE_SIZE, 10**6))
    return HttpResponsePermanentRedirect(path)


@page("GET")
def story(request: Request, short_id: str, slug: str = "") -> HttpResponse:
    if not (slug or short_id).endswith(".json"):
        return HttpResponsePermanentRedirect(Lobsters.objects.story(short_id).path)
    post = Lobsters.objects.story(short_id.removesuffix(".json"))
    post = Post.objects.get(post.main_id)
    if post.is_gone:
        raise refusal("no_such_post")
    by_id = {comment.id: comment for comment in Lobsters.objects.comments_on(post)}
    comments = [shapes.comment(c, by_id.get(c.parent_id or 0), post) for c in by_id.values()]
    return _json(shapes.story(post) | {"comments": comments})


@page("GET")
def comment(request: Request, short_id: str) -> HttpResponse:
    found = Lobsters.objects.comment(short_id.removesuffix(".json"))
    if not short_id.endswith(".json"):
        # Its place in the thread changes with the votes, so that takes a second, temporary redirect.
        return HttpResponsePermanentRedirect(found.path_in_thread)
    parent = Comment.objects.fetch(found.parent_id) if found.parent_id else None
    return _json(shapes.comment(found, parent, Post.objects.get(found.post_id)))


@page("GET")
def comments(request: Request, name: str = "") -> HttpResponse:
    if name:
        found = Comment.objects.by(user := Lobsters.objects.user(name))
        path = path_to("user_comments", user.username)
    else:
        found, path = Comment.objects.latest(_token_owner(request)), path_to("comments")
    return feed_response(request, "rss", _("newest comments"), path, map(comment_entry, found))


@page("GET")
def user(request: Request, name: str, part: str = "") -> HttpResponse:
    member = Lobsters.objects.user(name)
    if part == ".json":
        # Who invited whom is public on Lobsters, and here only for those who came from there.
        inviter = User.objects.fetch(member.invited_by) if member.has_moved_in else None
        return _json(shapes.user(member, inviter))
    route = "user_comments" if part == "/threads" else "user"
    return HttpResponsePermanentRedirect(path_to(route, member.username))


@page("GET")
def with_link(request: Request, which: str) -> HttpResponse:
    """Browser extensions ask this for the page that is open."""
    posts = Post.objects.with_link(validated("url", clean_url, request.GET.get("url", ""))).items
    if which == "all":
        return _json(shapes.stories(posts))
    return HttpResponseRedirect(Post.objects.found(next(iter(posts), None)).path)


@page("GET")
def tags(request: Request) -> HttpResponse:
    unlisted = {name: Tag(name) for name, _count in Post.objects.popular_tags(MAX_UNLISTED_TAGS)}
    return _json(
        [shapes.tag(tag) for _name, tag in sorted((unlisted | Tag.objects.listed()).items())]
    )


@page("GET")
def other(request: Request, path: str) -> HttpResponse:
    query = request.META.get("QUERY_STRING", "")
    target = moved.target_of(path)
    return HttpResponsePermanentRedirect(
        f"{target}?{query}" if query and "?" not in target else target
    )
