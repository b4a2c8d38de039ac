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
from yolonews.core.http import is_scripted
from yolonews.core.http.forms import EditForm, Form
from yolonews.core.http.paths import path_to
from yolonews.core.store.paging import Window
from yolonews.core.text.validation import clean_choice, validated

from ..lists.rendering import render_list
from ..models import Post
from .models import Comment
from .page import chosen_order, render_thread, usual_trips
from .rendering import comment_html, comment_rows
from .threads import ORDERS, Thread


def _page_of(comment: Comment, viewer: User | None) -> Post:
    """The post whose page shows it."""
    post = Post.objects.get(comment.post_id, viewer)
    return post if post.main_id == post.id else Post.objects.get(post.main_id, viewer)


@page("GET")
def set_order(request: Request, post_id: int, order: str) -> HttpResponse:
    """For every thread in this browser. It is a link, since a cached page can hold no token for a form."""
    validated("order", clean_choice, order, _("order"), ORDERS)
    response = HttpResponseRedirect(f"{path_to('post_by_id', post_id)}#comment-count")
    response.set_cookie(
        ORDER_COOKIE, order, 365 * DAY, secure=settings.HTTPS, httponly=True, samesite="Lax"
    )
    return response


@page("GET", shared=True, expects=usual_trips)
def thread(request: Request, post_id: int, slug: str = "") -> HttpResponse:
    post = Post.objects.get(post_id, request.viewer, any_state=True)
    if post.main_id != post.id:
        return HttpResponseRedirect(path_to("post_by_id", post.main_id))
    if post.has_workshop and not post.is_published:
        return HttpResponseRedirect(path_to("polls") if post.is_gone else post.workshop_path)
    if request.path != post.path:
        return HttpResponseRedirect(post.path)
    return render_thread(request, post)


@page("GET", shared=True)
def permalink(request: Request, comment_id: int) -> HttpResponse:
    comment = Comment.objects.get(comment_id, request.viewer)
    if comment.is_alone:
        return render(request, "posts/comments/alone.html", {"comment": comment})
    return render_thread(request, _page_of(comment, request.viewer), comment)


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
        _place_of(comment, _page_of(comment, request.viewer), chosen_order(request))
    )


@page("POST", role=Role.MEMBER)
def save(request: Request, comment_id: int) -> HttpResponse:
    Comment.objects.set_saved(request.member, comment_id, request.POST.get("value") != "0")
    return go_back(request, path_to("comment", comment_id), f"c{comment_id}")


@page("GET", role=Role.MEMBER)
def saved(request: Request) -> HttpResponse:
    comments = Comment.objects.saved_by(request.member, window(request))
    return render_list(
        request,
        "posts/comments/saved.html",
        comments,
        {"rows": comment_rows(comments, request.viewer)},
    )


@page("GET", shared=True)
def latest(request: Request) -> HttpResponse:
    comments = Comment.objects.latest(request.viewer, window(request))
    return render_list(
        request,
        "posts/comments/latest.html",
        comments,
        {"rows": comment_rows(comments, request.viewer)},
    )


def _show(request: Request, comment: Comment, post: Post) -> HttpResponse:
    if is_scripted(request):
        return HttpResponse(comment_html(comment, post, request.member), status=201)
    return HttpResponseRedirect(_place_of(comment, post, chosen_order(request)))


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
    post, order = _page_of(deleted, request.member), chosen_order(request)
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
