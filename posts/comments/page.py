"""A post's page, with its thread or one branch of it."""

import secrets
from dataclasses import replace
from typing import Any

from django.conf import settings
from django.http import HttpResponse
from django.template.loader import render_to_string

from accounts.http.pages import Request
from accounts.tokens.cookies import COOKIE
from yolonews.core.caching.fragments import macro
from yolonews.core.caching.frames import Part
from yolonews.core.caching.pages import ORDER_COOKIE
from yolonews.core.http import never_store, number_in, query_of, with_query
from yolonews.core.store.ahead import Trip
from yolonews.core.store.paging import Window

from .. import visibility
from ..layout import render_framed
from ..lists.rendering import post_heading
from ..models import Kind, Post, post_questions
from ..newsroom.models import Article
from ..polls.models import Poll
from ..polls.views import as_answered
from . import ready
from .extensions import extensions
from .models import Comment
from .rendering import thread_pieces
from .threads import NO_COMMENTS, ORDERS, Thread, thread_questions

MACROS = "posts/comments/compose.html"


def usual_trips(request: Request, post_id: int, slug: str = "") -> list[Trip]:
    is_member = COOKIE in request.COOKIES
    questions = post_questions(post_id), thread_questions([post_id], is_member)
    return [Trip(is_member, each) for each in questions]


def chosen_order(request: Request) -> str:
    chosen = request.COOKIES.get(ORDER_COOKIE, "")
    return chosen if chosen in ORDERS else ORDERS[0]


def _additions(request: Request, post: Post) -> dict[str, Any]:
    """What a kind of post has besides its text."""
    if post.is_gone or post.kind is Kind.LINK:
        return {}
    if post.kind is Kind.POLL:
        return {"poll": as_answered(request, Poll.objects.get(post.id, request.viewer))}
    if post.kind is Kind.NEWS:
        return {"article": Article.objects.get(post.id, request.viewer)}
    return {"became": became} if (became := Article.objects.made_from(post)) else {}


def _notes(request: Request, post: Post) -> Part:
    merged = Post.objects.recall(post.merged_ids) if post.merged_ids else ()
    duplicates = [other for other in merged if other and other.is_shown]
    if post.is_shown and not (duplicates or post.slow_seconds or post.is_archived):
        return ""
    return macro("posts/macros.html", "thread_notes")(post, duplicates, request.viewer)


def _paging(request: Request, post: Post, thread: Thread, number: int) -> dict[str, Part]:
    following, size = thread.branch.next, settings.THREAD_PAGE_SIZE
    # Deleted comments take up places without being counted, so there may be more.
    last = max(-(-post.comment_count // size), number + 1) if following else number
    more = following and with_query(request, cursor=following, page=number + 1, **thread.handed_on)
    return {
        "pages": macro(MACROS, "pages")(post, number, last, thread.handed_on),
        "more": more or "",
    }


def render_thread(request: Request, post: Post, root: Comment | None = None) -> HttpResponse:
    viewer, query, order = request.viewer, query_of(request), chosen_order(request)
    number, cursor = number_in(query.get("page")) or 1, query.get("cursor") or None
    if number > 1 and not (cursor or root):
        cursor = Thread.objects.cursor_of_page(post, number, order)
    window, is_first_page = Window(cursor, settings.THREAD_PAGE_SIZE), not (root or cursor)
    html = ready.html_of(post) if viewer is None and is_first_page and order == ORDERS[0] else None
    thread = Thread(NO_COMMENTS)
    if not html:
        thread = Thread.objects.read(post, viewer, window, root=root, order=order)
        thread = thread.since(query.get("since"))
    if (unread := thread.extras.get("unread_notifications")) is not None:
        request.visit = replace(request.visit, unread_notifications=unread)
    additions = _additions(request, post)
    parts: dict[str, Part] = {
        "heading": post_heading(
            post, viewer, thread.extras.get("subscription"), "became" in additions
        ),
        "notes": _notes(request, post),
        "comments": html or thread_pieces(thread, post, root),
        "form_key": secrets.token_hex(12) if viewer else "",
    }
    if additions and is_first_page:
        parts["body"] = render_to_string(
            "posts/body.html", {"post": post, **additions}, request
        ).encode()
    for extension in extensions() if is_first_page else ():
        parts |= extension.first_page(request, post, thread.filters)
    if cursor or thread.branch.next:
        parts |= _paging(request, post, thread, number)
    if thread.last_read and post.commented_time > thread.last_read:
        # After a button, the page comes back with the same comments marked as new.
        parts["here"] = with_query(request, since=thread.last_read)
    response = render_framed(
        request,
        "posts/thread.html",
        parts,
        post=post.as_seen(my_vote=0, new_comments=0) if post.my_vote or post.new_comments else post,
        root_id=root and root.id,
        parent_id=root and root.parent_id,
        is_later_page=bool(cursor),
        order=order,
        shows_thread=post.shows_thread_to(viewer),
    )
    return response if visibility.admits(post.section, None) else never_store(response)
