from collections.abc import Callable

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from accounts.http.pages import Request, go_back, page, window
from accounts.models import Role
from accounts.writing import preview
from boards.models import Board, Message
from yolonews.core.errors import Conflict, NotFound
from yolonews.core.http import number_in
from yolonews.core.http.forms import Form
from yolonews.core.http.paths import path_to

from ..links.models import Language
from ..models import Kind, Post, State
from . import editing
from .document import HEADING, NEW_LINK, NEW_PARAGRAPH, WHOLE
from .history import Revision
from .models import Article, Lock


@page("GET", shared=True, private=True)
def newsroom(request: Request) -> HttpResponse:
    viewer, context = request.viewer, {}
    if viewer:
        context["drafts"] = Post.objects.waiting(Kind.NEWS, State.DRAFT, viewer, window(request))
        context["mine"] = Article.objects.of(viewer)  # type: ignore[assignment]
    return render(
        request,
        "posts/newsroom/index.html",
        {"posts": Post.objects.of_kind(Kind.NEWS, viewer), **context},
    )


@page("GET", shared=True)
def published(request: Request) -> HttpResponse:
    posts = Post.objects.of_kind(Kind.NEWS, request.viewer, window(request))
    return render(request, "posts/lists/news.html", {"posts": posts})


@page("GET", "POST", role=Role.MEMBER, private=False)
def start(request: Request) -> HttpResponse:
    form = Form(request)
    with form:
        if form.wants_preview:
            return form.render(
                "posts/newsroom/start.html", preview=preview(form["text"], settings.MAX_TEXT_LENGTH)
            )
        if form.submitted:
            article = Article.objects.start(
                request.member,
                **form.pick("title", "text", "tags"),
                idempotency_key=form.idempotency_key,
            )
            return HttpResponseRedirect(article.path)
    return form.render("posts/newsroom/start.html")


@page("POST", role=Role.MEMBER)
def convert(request: Request, post_id: int) -> HttpResponse:
    return HttpResponseRedirect(Article.objects.convert(request.member, post_id).path)


@page("GET", role=Role.MEMBER)
def workshop(request: Request, news_id: int) -> HttpResponse:
    article = Article.objects.get(news_id, request.member)
    if not article.post.is_workshop_open_to(request.member):
        return HttpResponseRedirect(article.post.path)
    board = Board(article.channel)
    form = Form(request, message=request.GET.get("reply", ""))
    return form.render(
        "posts/newsroom/workshop.html",
        article=article,
        board=board,
        messages=Message.objects.on(board),
    )


def _edit_from(form: Form, article: Article, part: str) -> editing.Edit:
    if part in (WHOLE, HEADING):
        return editing.revise(
            **(form.pick("text") if part == WHOLE else form.pick("title", "tags"))
        )
    if part == NEW_PARAGRAPH:
        return editing.add_paragraph(form["text"])
    if part == NEW_LINK:
        return editing.add_link(**form.pick("title", "url", "lang"))
    part_id, removing = int(part[2:]), form["action"] == "remove"
    if part.startswith("p/"):
        return editing.set_paragraph(part_id, None if removing else form["text"])
    if removing:
        return editing.remove_link(part_id)
    # A link keeps its language even if that has been dropped from the list.
    lang = None if form["lang"] == article.link(part_id).lang else form["lang"]
    return editing.set_link(part_id, form["title"], form["url"], lang)


@page("GET", "POST", role=Role.MEMBER)
def edit(request: Request, news_id: int, part: str) -> HttpResponse:
    article, shown = Article.objects.get(news_id, request.member), None
    if request.method != "POST":
        article.require_editor(request.member)
        fields, version = article.fields_of(part)
        form = Form(request, **fields, version=str(version))
    else:
        form = Form(request)
        with form:
            if not form.wants_preview:
                Article.objects.save(
                    request.member,
                    news_id,
                    _edit_from(form, article, part),
                    number_in(form["version"]),
                    idempotency_key=form.idempotency_key,
                )
                return HttpResponseRedirect(article.path)
            shown = preview(form["text"], settings.MAX_TEXT_LENGTH)
        # Having seen the other version, they may save over it.
        if form.refusal and form.refusal.code == "edit_conflict":
            form.values["version"] = str(form.refusal.extra["version"])
    languages = {language.code: language.name for language in Language.objects.all()}
    if form["lang"]:
        languages.setdefault(form["lang"], form["lang"])
    return form.render(
        "posts/newsroom/edit.html",
        article=article,
        part=part,
        preview=shown,
        languages=languages,
    )


@page("POST", role=Role.MEMBER)
def lock(request: Request, news_id: int, part: str) -> HttpResponse:
    if request.POST.get("value") == "0":
        Lock.objects.release(request.member, news_id, part)
        return HttpResponseRedirect(path_to("article", news_id))
    if part not in (HEADING, NEW_PARAGRAPH, NEW_LINK):
        Lock.objects.take(request.member, news_id, part)
    return HttpResponseRedirect(path_to("edit_article", news_id, part))


def minding_locks(request: Request, act: Callable[[bool], Article]) -> HttpResponse:
    """For an action that releases all locks. If someone else holds one, it asks for confirmation."""
    try:
        article = act("force" in request.POST)
    except Conflict as conflict:
        if conflict.code != "locked":
            raise
        return render(
            request, "posts/newsroom/warning.html", {"refusal": conflict}, status=conflict.status
        )
    messages.success(
        request,
        f"The article is now {'a ' if article.post.state in (State.DRAFT, State.CANDIDATE) else ''}{article.post.state}.",
    )
    return HttpResponseRedirect(
        article.post.path if article.post.is_visible_to(request.member) else path_to("newsroom")
    )


@page("POST", role=Role.MEMBER)
def submit(request: Request, news_id: int) -> HttpResponse:
    return minding_locks(
        request, lambda force: Article.objects.submit(request.member, news_id, force)
    )


@page("POST", role=Role.MEMBER)
def discard(request: Request, news_id: int) -> HttpResponse:
    return minding_locks(
        request, lambda force: Article.objects.discard(request.member, news_id, force)
    )


@page("POST", role=Role.MEMBER)
def invite(request: Request, news_id: int) -> HttpResponse:
    article = Article.objects.get(news_id, request.member)
    name = request.GET.get("name") or request.POST.get("name", "")
    try:
        Article.objects.set_invited(request.member, news_id, name, request.POST.get("value") != "0")
    except NotFound:
        messages.info(request, f"Nobody here is called {name[:40]}.")
    return go_back(request, article.path)


@page("GET", role=Role.MEMBER)
def history(request: Request, news_id: int, number: int = 0) -> HttpResponse:
    article = Article.objects.get(news_id, request.member)
    context = {
        "article": article,
        "revisions": Revision.objects.of(news_id, request.member, window(request)),
        "revision": Revision.objects.get(news_id, number or article.revision, request.member),
    }
    return render(request, "posts/newsroom/history.html", context)


@page("POST", role=Role.MEMBER)
def restore(request: Request, news_id: int, number: int) -> HttpResponse:
    Revision.objects.restore(request.member, news_id, number)
    messages.success(request, f"Revision {number} is restored.")
    return HttpResponseRedirect(path_to("article", news_id))
