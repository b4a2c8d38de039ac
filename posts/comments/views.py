from dataclasses import replace

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from accounts.http.pages import Request, page, window
from accounts.models import Role, User
from accounts.writing import preview
from yolonews.core.http import is_scripted, query_of
from yolonews.core.http.forms import Form
from yolonews.core.http.paths import path_to

from ..models import Kind, Post
from ..newsroom.models import Article
from ..polls.models import Poll
from .models import Comment
from .rendering import comment_html, with_thread


def _parts_of(post: Post, viewer: User | None) -> dict[str, object]:
    """What a kind of post has besides its text."""
    if post.deleted or post.kind is Kind.LINK:
        return {}
    if post.kind is Kind.POLL:
        return {"poll": Poll.objects.get(post.id, viewer)}
    if post.kind is Kind.NEWS:
        return {"article": Article.objects.get(post.id, viewer)}
    return {"became": Article.objects.made_from(post)}


def _render_thread(request: Request, post: Post, root: Comment | None = None) -> HttpResponse:
    page_window = window(request)._replace(limit=settings.THREAD_PAGE_SIZE)
    thread = Comment.objects.thread(post, request.viewer, page_window, root=root)
    thread = thread.since(query_of(request).get("since"))
    if thread.left_dashboard:
        request.visit = replace(
            request.visit, unread_threads=max(request.visit.unread_threads - 1, 0)
        )
    context = {"post": post, "thread": thread, "root": root, **_parts_of(post, request.viewer)}
    response = render(request, "posts/thread.html", context | {"cursor": page_window.cursor})
    response.content = with_thread(response.content, thread, post, root)
    return response


@page("GET", shared=True)
def thread(request: Request, post_id: int, slug: str = "") -> HttpResponse:
    post = Post.objects.get(post_id, request.viewer, any_state=True)
    if not post.is_published:
        return HttpResponseRedirect(path_to("polls") if post.deleted else post.workshop_path)
    if request.path != post.path:
        return HttpResponseRedirect(post.path)
    return _render_thread(request, post)


@page("GET", shared=True)
def permalink(request: Request, comment_id: int) -> HttpResponse:
    comment = Comment.objects.get(comment_id)
    return _render_thread(request, Post.objects.get(comment.post_id, request.viewer), comment)


@page("GET", shared=True)
def latest(request: Request) -> HttpResponse:
    comments = Comment.objects.latest(request.viewer, window(request))
    return render(request, "posts/comments/latest.html", {"comments": comments})


def _show(request: Request, comment: Comment, post: Post) -> HttpResponse:
    if is_scripted(request):
        return HttpResponse(comment_html(comment, post, request.member), status=201)
    # Half a page, since deleted comments take up places without being counted.
    on_first_page = post.comment_count < settings.THREAD_PAGE_SIZE // 2
    return HttpResponseRedirect(f"{post.path}#c{comment.id}" if on_first_page else comment.path)


def _compose(
    request: Request, post: Post, parent: Comment | None = None, edited: Comment | None = None
) -> HttpResponse:
    form = Form(request, text=edited.text if edited else "")
    shown = None
    with form:
        if form.wants_preview:
            shown = preview(form["text"], settings.MAX_COMMENT_LENGTH)
        elif form.submitted and edited:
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
    parent = Comment.objects.get(comment_id)
    return _compose(request, Post.objects.get(parent.post_id, request.member), parent=parent)


@page("GET", "POST", role=Role.MEMBER, private=False)
def edit(request: Request, comment_id: int) -> HttpResponse:
    comment = Comment.objects.get(comment_id)
    comment.require_editor(request.member)
    return _compose(request, Post.objects.get(comment.post_id, request.member), edited=comment)


@page("GET", "POST", role=Role.MEMBER)
def delete(request: Request, comment_id: int) -> HttpResponse:
    comment = Comment.objects.get(comment_id)
    comment.require_author(request.member)
    if request.method == "POST":
        Comment.objects.delete(request.member, comment_id)
        messages.success(request, "Your comment is deleted.")
        return HttpResponseRedirect(path_to("post_by_id", comment.post_id))
    return render(request, "posts/delete.html", {"item": comment, "noun": "comment"})
