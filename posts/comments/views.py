from dataclasses import replace

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.http.pages import Request, go_back, page, window
from accounts.models import Role, User
from accounts.writing import preview
from yolonews.core.caching.pages import ORDER_COOKIE
from yolonews.core.clock import DAY
from yolonews.core.http import is_scripted, never_store, number_in, query_of, with_query
from yolonews.core.http.forms import EditForm, Form
from yolonews.core.http.paths import path_to
from yolonews.core.store.paging import Window
from yolonews.core.text.validation import clean_choice, validated

from .. import visibility
from ..models import Kind, Post
from ..newsroom.models import Article
from ..polls.models import Poll
from ..polls.views import as_answered
from .extensions import extensions
from .models import Comment
from .rendering import comment_html, with_thread
from .threads import ORDERS, Thread


def _parts_of(post: Post, request: Request) -> dict[str, object]:
    """What a kind of post has besides its text."""
    viewer = request.viewer
    if post.is_gone or post.kind is Kind.LINK:
        return {}
    if post.kind is Kind.POLL:
        return {"poll": as_answered(request, Poll.objects.get(post.id, viewer))}
    if post.kind is Kind.NEWS:
        return {"article": Article.objects.get(post.id, viewer)}
    return {"became": Article.objects.made_from(post)}


def _page_of(comment: Comment, viewer: User | None) -> Post:
    """The post whose page shows it."""
    post = Post.objects.get(comment.post_id, viewer)
    return post if post.main_id == post.id else Post.objects.get(post.main_id, viewer)


def _order(request: Request) -> str:
    chosen = request.COOKIES.get(ORDER_COOKIE, "")
    return chosen if chosen in ORDERS else ORDERS[0]


@page("GET")
def set_order(request: Request, post_id: int, order: str) -> HttpResponse:
    """For every thread in this browser. It is a link, since a cached page can hold no token for a form."""
    validated("order", clean_choice, order, _("order"), ORDERS)
    response = HttpResponseRedirect(f"{path_to('post_by_id', post_id)}#comment-count")
    response.set_cookie(
        ORDER_COOKIE, order, 365 * DAY, secure=settings.HTTPS, httponly=True, samesite="Lax"
    )
    return response


def _render_thread(request: Request, post: Post, root: Comment | None = None) -> HttpResponse:
    query, size, order = query_of(request), settings.THREAD_PAGE_SIZE, _order(request)
    number, cursor = number_in(query.get("page")) or 1, query.get("cursor") or None
    if number > 1 and not (cursor or root):
        cursor = Thread.objects.cursor_of_page(post, number, order)
    thread = Thread.objects.read(post, request.viewer, Window(cursor, size), root=root, order=order)
    thread = thread.since(query.get("since"))
    if (unread := thread.extras.get("unread_notifications")) is not None:
        request.visit = replace(request.visit, unread_notifications=unread)
    context = {
        "post": post,
        "thread": thread,
        "root": root,
        "duplicates": [p for p in Post.objects.recall(post.merged_ids) if p and p.is_shown]
        if post.merged_ids
        else (),
        "cursor": cursor,
        **_parts_of(post, request),
    }
    for extension in () if root or cursor else extensions():
        context |= extension.first_page(request, post, thread.filters)
    if cursor or thread.branch.next:
        # Deleted comments take up places without being counted, so there may be more.
        last = max(-(-post.comment_count // size), number + 1) if thread.branch.next else number
        context |= {"page_number": number, "page_count": last}
    if thread.last_read and post.commented_time > thread.last_read:
        # After a button, the page comes back with the same comments marked as new.
        context["here"] = with_query(request, since=thread.last_read)
    response = render(request, "posts/thread.html", context)
    response.content = with_thread(response.content, thread, post, root)
    return response if visibility.admits(post.section, None) else never_store(response)


@page("GET", shared=True)
def thread(request: Request, post_id: int, slug: str = "") -> HttpResponse:
    post = Post.objects.get(post_id, request.viewer, any_state=True)
    if post.main_id != post.id:
        return HttpResponseRedirect(path_to("post_by_id", post.main_id))
    if post.has_workshop and not post.is_published:
        return HttpResponseRedirect(path_to("polls") if post.is_gone else post.workshop_path)
    if request.path != post.path:
        return HttpResponseRedirect(post.path)
    return _render_thread(request, post)


@page("GET", shared=True)
def permalink(request: Request, comment_id: int) -> HttpResponse:
    comment = Comment.objects.get(comment_id, request.viewer)
    if comment.is_alone:
        return render(request, "posts/comments/alone.html", {"comment": comment})
    return _render_thread(request, _page_of(comment, request.viewer), comment)


def _place_of(comment: Comment, post: Post, order: str) -> str:
    """The page of the thread that has it, or its own if very long texts have pushed it off that."""
    number, size = Thread.objects.page_number_of(comment, post, order), settings.THREAD_PAGE_SIZE
    cursor = Thread.objects.cursor_of_page(post, number, order)
    shown = Thread.objects.branch(post, Window(cursor, size), order).by_id
    if comment.id not in shown or comment.is_stub:
        return comment.path
    return f"{post.path}{f'?page={number}' if number > 1 else ''}#c{comment.id}"


@page("GET")
def in_thread(request: Request, comment_id: int) -> HttpResponse:
    comment = Comment.objects.get(comment_id, request.viewer)
    if comment.is_alone:
        return HttpResponseRedirect(comment.path)
    return HttpResponseRedirect(
        _place_of(comment, _page_of(comment, request.viewer), _order(request))
    )


@page("POST", role=Role.MEMBER)
def save(request: Request, comment_id: int) -> HttpResponse:
    Comment.objects.set_saved(request.member, comment_id, request.POST.get("value") != "0")
    return go_back(request, path_to("comment", comment_id), f"c{comment_id}")


@page("GET", role=Role.MEMBER)
def saved(request: Request) -> HttpResponse:
    comments = Comment.objects.saved_by(request.member, window(request))
    return render(request, "posts/comments/saved.html", {"comments": comments})


@page("GET", shared=True)
def latest(request: Request) -> HttpResponse:
    comments = Comment.objects.latest(request.viewer, window(request))
    return render(request, "posts/comments/latest.html", {"comments": comments})


def _show(request: Request, comment: Comment, post: Post) -> HttpResponse:
    if is_scripted(request):
        return HttpResponse(comment_html(comment, post, request.member), status=201)
    return HttpResponseRedirect(_place_of(comment, post, _order(request)))


def _compose(
    request: Request, post: Post, parent: Comment | None = None, edited: Comment | None = None
) -> HttpResponse:
    form = EditForm(request, text=edited.text) if edited else Form(request)
    shown = None
    with form:
        if form.wants_preview:
            shown = preview(form["text"], settings.MAX_COMMENT_LENGTH)
        elif form.submitted and edited and isinstance(form, EditForm):
            if not form.changed("text"):
                return _show(request, edited, post)
            return _show(
                request, Comment.objects.edit(request.member, edited.id, form["text"]), post
            )
        elif form.submitted:
            comment = Comment.objects.add(
                request.member,
                post.id,
                form["text"],
                parent.id if parent else None,
                idempotency_key=form.idempotency_key,
            )
            return _show(request, comment, post)
    if form.wants_preview and is_scripted(request):
        return HttpResponse(shown)
    return form.render(
        "posts/comments/form.html", post=post, parent=parent, edited=edited, preview=shown
    )


@page("GET", "POST", role=Role.MEMBER, private=False)
def add(request: Request, post_id: int) -> HttpResponse:
    return _compose(request, Post.objects.get(post_id, request.member))


@page("GET", "POST", role=Role.MEMBER, private=False)
def reply(request: Request, comment_id: int) -> HttpResponse:
    parent = Comment.objects.get(comment_id, request.viewer)
    return _compose(request, _page_of(parent, request.member), parent=parent)


@page("GET", "POST", role=Role.MEMBER, private=False)
def edit(request: Request, comment_id: int) -> HttpResponse:
    comment = Comment.objects.get(comment_id, request.viewer)
    comment.require_editor(request.member)
    return _compose(request, _page_of(comment, request.member), edited=comment)


def _near(request: Request, deleted: Comment) -> str:
    """The page that it was on, at its parent if that is there too."""
    post, order = _page_of(deleted, request.member), _order(request)
    number = Thread.objects.page_number_of(deleted, post, order)
    parent = Comment.objects.fetch(deleted.parent_id, request.member) if deleted.parent_id else None
    is_there = (
        parent and parent.is_shown and Thread.objects.page_number_of(parent, post, order) == number
    )
    return post.path + f"?page={number}" * (number > 1) + f"#c{deleted.parent_id}" * bool(is_there)


@page("GET", "POST", role=Role.MEMBER)
def delete(request: Request, comment_id: int) -> HttpResponse:
    comment = Comment.objects.get(comment_id, request.viewer)
    comment.require_author(request.member)
    if request.method == "POST":
        Comment.objects.delete(request.member, comment_id)
        messages.success(request, _("Your comment is deleted."))
        return HttpResponseRedirect(comment.path if comment.is_alone else _near(request, comment))
    return render(request, "posts/delete.html", {"item": comment, "noun": "comment"})
