from collections.abc import Callable

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.http.pages import Request, go_back, page, window
from accounts.models import Role, User
from accounts.writing import preview
from boards.models import Board, Message
from yolonews.core import languages
from yolonews.core.errors import Conflict, Invalid, NotFound
from yolonews.core.http import number_in
from yolonews.core.http.forms import EditForm, Form
from yolonews.core.http.paths import path_to
from yolonews.core.wording import refusal

from ..links.models import Language
from ..lists.rendering import render_list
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
        context["kept"] = Article.objects.kept_for(viewer)  # type: ignore[assignment]
        context["mine"] = Article.objects.of(viewer)  # type: ignore[assignment]
    return render(
        request,
        "posts/newsroom/index.html",
        {"posts": Post.objects.of_kind(Kind.NEWS, viewer), **context},
    )


@page("GET", shared=True)
def published(request: Request) -> HttpResponse:
    posts = Post.objects.of_kind(Kind.NEWS, request.viewer, window(request))
    return render_list(request, "posts/lists/news.html", posts)


@page("GET", "POST", role=Role.MEMBER, private=False)
def start(request: Request) -> HttpResponse:
    form = Form(request, language=languages.current().language)
    with form:
        if form.wants_preview:
            return form.render(
                "posts/newsroom/start.html", preview=preview(form["text"], settings.MAX_TEXT_LENGTH)
            )
        if form.submitted:
            article = Article.objects.start(
                request.member,
                **form.pick("title", "text", "tags", "language"),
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
    form = Form(request, message=request.GET.get("reply", ""), reason=request.GET.get("reason", ""))
    return form.render(
        "posts/newsroom/workshop.html",
        article=article,
        board=board,
        messages=Message.objects.on(board),
    )


def _edit_from(form: Form, article: Article, part: str) -> editing.Edit:
    if part in (WHOLE, HEADING):
        return editing.revise(
            **(form.pick("text") if part == WHOLE else form.pick("title", "tags", "language"))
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


def _save(form: Form, member: User, article: Article, part: str) -> None:
    version = number_in(form["version"])
    try:
        if isinstance(form, EditForm) and "was_title" in form.values:
            edit, version = editing.revise(**form.changed(*form.stored)), article.revision
        else:
            edit = _edit_from(form, article, part)
        Article.objects.save(
            member, article.id, edit, version, idempotency_key=form.idempotency_key
        )
    except NotFound:
        if form["action"] == "remove":
            return
        if part.startswith("l/"):
            raise Conflict(
                _("Someone has removed this link. Add it as a new one, to keep it."), "link_gone"
            ) from None
        if not part.startswith("p/"):
            raise
        raise refusal("part_gone") from None


def _after_saving(request: Request, before: Article, part: str) -> HttpResponse:
    """A script is told the last part that the save added, since its writer may still be typing there."""
    if part in (WHOLE, HEADING) or "X-Editor" not in request.headers:
        return HttpResponseRedirect(before.path)
    now = Article.objects.get(before.id, request.member).document
    old, new = ((d.paragraphs if part[0] == "p" else d.links) for d in (before.document, now))
    added = {each.id for each in new} - {each.id for each in old}
    return HttpResponse(f"{part[0]}/{max(added)}" if added else part, "text/plain")


@page("GET", "POST", role=Role.MEMBER)
def edit(request: Request, news_id: int, part: str) -> HttpResponse:
    article, shown = Article.objects.get(news_id, request.member), None
    form = EditForm(request, **article.fields_of(part)[0]) if part == HEADING else Form(request)
    if not form.submitted:
        article.require_editor(request.member)
        fields, version = article.fields_of(part)
        form.values = fields | {"version": str(version)}
    else:
        with form:
            if not form.wants_preview:
                _save(form, request.member, article, part)
                return _after_saving(request, article, part)
            shown = preview(form["text"], settings.MAX_TEXT_LENGTH)
        if form.refusal and form.refusal.code == "part_gone":
            part = NEW_PARAGRAPH
        # Having seen the other version, they may save over it.
        if form.refusal and "version" in form.refusal.extra:
            form.values["version"] = str(form.refusal.extra["version"])
    names = {language.code: language.shown_name for language in Language.objects.all()}
    if form["lang"]:
        names.setdefault(form["lang"], form["lang"])
    return form.render(
        "posts/newsroom/edit.html",
        article=article,
        part=part,
        preview=shown,
        languages=names,
    )


@page("POST", role=Role.MEMBER)
def lock(request: Request, news_id: int, part: str) -> HttpResponse:
    if request.POST.get("value") == "0":
        Lock.objects.release(request.member, news_id, part)
        return HttpResponseRedirect(path_to("article", news_id))
    Lock.objects.take(request.member, news_id, part)
    return HttpResponseRedirect(path_to("edit_article", news_id, part))


def seen_in(request: Request) -> str:
    """The `modified_time` of the article that the page showed."""
    return request.POST.get("seen") or request.GET.get("seen", "")


def minding_locks(request: Request, act: Callable[[bool], Article]) -> HttpResponse:
    """For an action that releases all locks. If someone is still editing, it asks first."""
    form = Form(request)
    try:
        article = act(bool(form["confirmed"] or form["force"]))
    except Conflict as conflict:
        if conflict.code != "locked":
            raise
        form.refusal = conflict
        way_back = path_to("article", request.resolver_match.kwargs["news_id"])  # type: ignore[union-attr]
        return form.ask_first(
            _("Someone is still editing"), [conflict.detail], _("Go ahead anyway"), way_back
        )
    outcomes = {
        State.DRAFT: _("The article is now a draft."),
        State.CANDIDATE: _("The article is now a candidate."),
        State.PUBLISHED: _("The article is now published."),
        State.REFUSED: _("The article is now refused."),
        State.DISCARDED: _("The article is now discarded."),
    }
    messages.success(request, outcomes[article.post.state])
    is_visible = article.post.is_visible_to(request.member)
    return HttpResponseRedirect(article.post.path if is_visible else path_to("newsroom"))


@page("POST", role=Role.MEMBER)
def submit(request: Request, news_id: int) -> HttpResponse:
    return minding_locks(
        request,
        lambda force: Article.objects.submit(request.member, news_id, force, seen_in(request)),
    )


@page("POST", role=Role.MEMBER)
def discard(request: Request, news_id: int) -> HttpResponse:
    return minding_locks(
        request,
        lambda force: Article.objects.discard(request.member, news_id, force, seen_in(request)),
    )


@page("POST", role=Role.MEMBER)
def invite(request: Request, news_id: int) -> HttpResponse:
    article = Article.objects.get(news_id, request.member)
    name = request.GET.get("name") or request.POST.get("name", "")
    try:
        Article.objects.set_invited(request.member, news_id, name, request.POST.get("value") != "0")
    except NotFound:
        raise Invalid.of(name=_("Nobody here is called %(name)s.") % {"name": name[:40]}) from None
    return go_back(request, article.path)


@page("GET", role=Role.MEMBER)
def history(request: Request, news_id: int, number: int = 0) -> HttpResponse:
    article = Revision.objects.article_for(news_id, request.member)
    number = number_in(request.GET.get("revision")) or number or article.revision
    against = number_in(request.GET.get("against"))
    context = {
        "article": article,
        "against": against or number - 1,
        "revisions": Revision.objects.of(news_id, request.member, window(request)),
        "revision": Revision.objects.get(news_id, number, request.member, against),
    }
    return render(request, "posts/newsroom/history.html", context)


@page("POST", role=Role.MEMBER)
def restore(request: Request, news_id: int, number: int) -> HttpResponse:
    Revision.objects.restore(request.member, news_id, number, seen_in(request))
    messages.success(request, _("Revision %(number)s is restored.") % {"number": number})
    return HttpResponseRedirect(path_to("article", news_id))


@page("GET", "POST", role=Role.MEMBER)
def byline(request: Request, news_id: int) -> HttpResponse:
    article = Revision.objects.article_for(news_id, request.member)
    writers = {user.username: is_in for user, is_in in Revision.objects.byline(article).items()}
    form = Form(request, names=" ".join(name for name, is_in in writers.items() if is_in))
    if form.submitted:
        with form:
            Revision.objects.set_byline(
                request.member, news_id, form.all("names"), form["among"].split()
            )
            messages.success(request, _("Saved."))
            return HttpResponseRedirect(article.path)
    return form.render("posts/newsroom/byline.html", article=article, writers=writers)
