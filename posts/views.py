from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from accounts.entrances.pages import Request, page, window
from accounts.models import Role
from accounts.mutes.models import Mute
from accounts.writing import preview
from yolonews.core.forms import Form
from yolonews.core.paging import Page

from .front.models import Front
from .models import Post

FIELDS = ("title", "url", "text", "tags")
TAGS_SHOWN = 300


def render_list(request: Request, template: str, posts: Page[Post], **context: Any) -> HttpResponse:
    return render(request, f"posts/lists/{template}.html", {"posts": posts, **context})


@page("GET", shared=True)
def top(request: Request) -> HttpResponse:
    return render(
        request,
        "posts/lists/top.html",
        {"front": Front.objects.read(request.viewer, window(request))},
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


@page("GET", "POST", role=Role.MEMBER, private=False)
def submit(request: Request) -> HttpResponse:
    form = Form(request, **{field: request.GET.get(field, "") for field in FIELDS})
    with form:
        if form.wants_preview:
            return form.render(
                "posts/form.html", preview=preview(form["text"], settings.MAX_TEXT_LENGTH)
            )
        if form.submitted:
            post = Post.objects.submit(
                request.member, **form.pick(*FIELDS), idempotency_key=form.idempotency_key
            )
            return HttpResponseRedirect(post.path)
    # With a text of their own, they stay on the form, which keeps it and links to the discussion.
    if form.refusal and form.refusal.code == "duplicate_url" and not form["text"].strip():
        messages.info(request, "That link was posted recently. Here is its discussion.")
        return HttpResponseRedirect(Post.objects.get(form.refusal.extra["post_id"]).path)
    return form.render("posts/form.html")


@page("GET", "POST", role=Role.MEMBER, private=False)
def edit(request: Request, post_id: int) -> HttpResponse:
    post = Post.objects.get(post_id, request.member)
    post.require_editor(request.member)
    form = Form(
        request, title=post.title, url=post.url or "", text=post.text, tags=" ".join(post.tags)
    )
    with form:
        if form.wants_preview:
            return form.render(
                "posts/form.html",
                post=post,
                preview=preview(form["text"], settings.MAX_TEXT_LENGTH),
            )
        if form.submitted:
            return HttpResponseRedirect(
                Post.objects.edit(request.member, post_id, **form.pick(*FIELDS)).path
            )
    return form.render("posts/form.html", post=post)


@page("GET", "POST", role=Role.MEMBER)
def delete(request: Request, post_id: int) -> HttpResponse:
    if request.method == "POST":
        Post.objects.delete(request.member, post_id)
        messages.success(request, "Your post is deleted.")
        return HttpResponseRedirect(f"/posts/{post_id}")
    post = Post.objects.get(post_id, request.member, any_state=True)
    post.require_author(request.member)
    return render(request, "posts/delete.html", {"item": post, "noun": "post"})
