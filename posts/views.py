from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.http.pages import Request, page
from accounts.models import Role, User
from accounts.writing import preview
from yolonews.core import clock, languages
from yolonews.core.http.forms import EditForm, Form, as_typed
from yolonews.core.http.paths import path_to

from .models import Post
from .sections.models import Section
from .tags.models import Tag

FIELDS = ("title", "url", "text", "tags", "language")


def _tag_choices(request: Request, form: Form) -> list[tuple[str, str]]:
    """On a site with listed tags, the form has a box to tick for each."""
    if request.visit.site.tag_policy != "listed":
        return []
    if form.submitted and not form.shown:
        form.values["tags"] = " ".join(request.POST.getlist("tags")).strip()
    form.values["tags"] = form["tags"].replace(",", " ")
    names = {*(tag.tag for tag in Tag.objects.open_to(request.member)), *form["tags"].split()}
    return [(name, name) for name in sorted(names)]


@page("GET", "POST", role=Role.MEMBER, private=False)
def submit(request: Request) -> HttpResponse:
    form = Form(request, **{field: request.GET.get(field, "") for field in (*FIELDS, "section")})
    form.values["language"] = form["language"] or languages.current().language
    directory = Section.objects.directory(request.visit.versions)
    sections = [s for s in directory.sections if s.takes_posts_from(request.member)]
    context: dict[str, Any] = {"tag_choices": _tag_choices(request, form), "sections": sections}
    with form:
        if form.wants_preview:
            context["preview"] = preview(form["text"], settings.MAX_TEXT_LENGTH)
        elif form.submitted:
            post = Post.objects.submit(
                request.member,
                **form.pick(*FIELDS, "section"),
                publish_at=form.moment("publish_at"),
                idempotency_key=form.idempotency_key,
            )
            return HttpResponseRedirect(post.path)
    # With a text of their own, they stay on the form, which keeps it and links to the discussion.
    if form.refusal and "post_id" in form.refusal.extra and not form["text"].strip():
        messages.info(request, _("That link was posted recently. Here is its discussion."))
        return HttpResponseRedirect(
            Post.objects.get(form.refusal.extra["post_id"], request.member).path
        )
    return form.render(
        "posts/form.html", **context, wait=Post.objects.seconds_to_wait(request.member)
    )


@page("GET", "POST", role=Role.MEMBER, private=False)
def edit(request: Request, post_id: int) -> HttpResponse:
    post = Post.objects.get(post_id, request.member)
    post.require_editor(request.member)
    form = EditForm(
        request,
        title=post.title,
        url=post.url or "",
        text=post.text,
        tags=post.tags if request.visit.site.tag_policy == "listed" else " ".join(post.tags),
        language=post.language,
        publish_at=as_typed(post.publish_time),
    )
    choices = _tag_choices(request, form)
    with form:
        if form.wants_preview:
            return form.render(
                "posts/form.html",
                tag_choices=choices,
                post=post,
                preview=preview(form["text"], settings.MAX_TEXT_LENGTH),
            )
        if form.submitted:
            changes = form.changed(*FIELDS, "publish_at")
            if "publish_at" in changes:
                soon = clock.as_datetime(clock.now() + 5)
                changes["publish_at"] = form.moment("publish_at") or soon
            return HttpResponseRedirect(Post.objects.edit(request.member, post_id, **changes).path)
    return form.render("posts/form.html", tag_choices=choices, post=post)


@page("GET", "POST", role=Role.MEMBER)
def delete(request: Request, post_id: int) -> HttpResponse:
    if request.method == "POST":
        Post.objects.delete(request.member, post_id)
        messages.success(request, _("Your post is deleted."))
        return HttpResponseRedirect(path_to("post_by_id", post_id))
    post = Post.objects.get(post_id, request.member, any_state=True)
    post.require_author(request.member)
    others = [u.username for u in User.objects.fetch_many(post.writer_ids) if not post.is_by(u)]
    return render(request, "posts/delete.html", {"item": post, "noun": "post", "others": others})
