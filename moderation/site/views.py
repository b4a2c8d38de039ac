from typing import Any

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _

from accounts.http.pages import Request, page
from accounts.models import Role, User
from accounts.trust.models import Filters
from posts.comments.models import Comment
from posts.links.models import Language
from posts.models import Post
from posts.sections.editing import who_will_read
from yolonews.core.clock import DAY
from yolonews.core.errors import NotFound
from yolonews.core.http import number_in
from yolonews.core.http.forms import EditForm, Form
from yolonews.core.http.pictures import picture_response
from yolonews.core.languages import catalogs
from yolonews.core.text.stylesheets import clean_css, stylesheet_response
from yolonews.core.text.validation import clean_line, validated

from .checklist import steps
from .models import MAX_DESCRIPTION_LENGTH, PARTS, SWITCHES, Banner, SiteSettings

WORDS = ("name", "description", "about", "rules")


@page("GET")
def about(request: Request) -> HttpResponse:
    staff = [*User.objects.with_role(Role.ADMIN), *User.objects.with_role(Role.MODERATOR)]
    return render(
        request,
        "moderation/about.html",
        {"about": SiteSettings.objects.get().translated("about"), "staff": staff},
    )


@page("GET")
def rules(request: Request) -> HttpResponse:
    return render(
        request, "moderation/rules.html", {"rules": SiteSettings.objects.get().translated("rules")}
    )


@page("GET")
def logo(request: Request, name: str) -> HttpResponse:
    response = picture_response(*SiteSettings.objects.logo())
    patch_cache_control(response, public=True, max_age=365 * DAY)  # its name changes with it
    return response


@page("GET")
def stylesheet(request: Request) -> HttpResponse:
    return stylesheet_response(SiteSettings.objects.get().css, "public")


@page("GET", role=Role.ADMIN)
def checklist(request: Request) -> HttpResponse:
    return render(request, "moderation/site/checklist.html", {"steps": steps()})


def _saved(request: Request) -> HttpResponse:
    messages.success(request, _("Saved."))
    return HttpResponseRedirect(request.path)


@page("GET", "POST", role=Role.ADMIN)
def general(request: Request) -> HttpResponse:
    current = SiteSettings.objects.get()
    site, offered = current.site, " ".join(current.site.offered_languages)
    words = {
        "name": site.name,
        "description": site.description,
        "about": current.about,
        "rules": current.rules,
    }
    form = EditForm(
        request,
        **words,
        sign_up=site.sign_up,
        tag_policy=site.tag_policy,
        languages=offered.split(),
    )
    if form.submitted:
        with form:
            changes = form.changed(*WORDS, "sign_up", "tag_policy", "languages")
            if "languages" in changes:
                changes["languages"] = form.all("languages")
            SiteSettings.objects.update(request.member, **changes)
            return _saved(request)
    return form.render("moderation/site/general.html", available=catalogs.available())


@page("GET", "POST", role=Role.ADMIN)
def translation(request: Request, code: str) -> HttpResponse:
    if code not in catalogs.available():
        raise NotFound(_("This site doesn't offer that language."))
    form = EditForm(
        request, **dict.fromkeys(WORDS, "") | SiteSettings.objects.get().translations.get(code, {})
    )
    if form.submitted:
        with form:
            SiteSettings.objects.update(request.member, translations={code: form.changed(*WORDS)})
            return _saved(request)
    return form.render("moderation/site/translation.html", code=code)


@page("GET", "POST", role=Role.ADMIN)
def look(request: Request) -> HttpResponse:
    form = EditForm(request, css=SiteSettings.objects.get().css)
    if form.submitted:
        with form:
            changes = form.changed("css")
            validated("css", clean_css, form["css"])  # first, so that a refused form saves no logo
            if upload := request.FILES.get("logo"):
                SiteSettings.objects.set_logo(request.member, upload.read())
            elif form["no_logo"]:
                SiteSettings.objects.remove_logo(request.member)
            SiteSettings.objects.update(request.member, **changes)
            return _saved(request)
    return form.render("moderation/site/look.html", unstyled=True)


@page("GET", "POST", role=Role.ADMIN)
def banners(request: Request) -> HttpResponse:
    form = Form(request)
    if form.submitted:
        with form:
            if form["value"]:
                Banner.objects.remove(request.member, number_in(form["value"]))
            else:
                Banner.objects.add(
                    request.member, form["text"], idempotency_key=form.idempotency_key
                )
            return _saved(request)
    return form.render("moderation/site/banners.html", banners=Banner.objects.all())


@page("GET", "POST", role=Role.ADMIN)
def languages(request: Request) -> HttpResponse:
    form = Form(request)
    if form.submitted:
        with form:
            if form["value"]:
                Language.objects.remove(request.member, form["value"])
            else:
                Language.objects.save(request.member, **form.pick("code", "name"))
            return _saved(request)
    return form.render("moderation/site/languages.html", languages=Language.objects.all())


@page("GET", "POST", role=Role.ADMIN)
def spam(request: Request) -> HttpResponse:
    site = request.visit.site
    lists = {name: "\n".join(entries) for name, entries in vars(Filters.objects.get()).items()}
    form = EditForm(
        request, **lists, question=site.question, **{name: getattr(site, name) for name in SWITCHES}
    )
    if form.submitted:
        with form:
            validated(
                "question",
                clean_line,
                form["question"],
                _("question"),
                MAX_DESCRIPTION_LENGTH,
                False,
            )
            changes = form.changed(*lists, "question")
            question = changes.pop("question", None)
            Filters.objects.update(
                request.member, **{name: form[name].splitlines() for name in changes}
            )
            switches: dict[str, Any] = {name: bool(form[name]) for name in SWITCHES}
            SiteSettings.objects.update(request.member, question=question, **switches)
            return _saved(request)
    return form.render("moderation/site/spam.html")


@page("GET", "POST", role=Role.ADMIN)
def access(request: Request) -> HttpResponse:
    fields = ("access", "read_only", "notice", *PARTS)
    form = EditForm(request, **{name: getattr(request.visit.site, name) for name in fields})
    if form.submitted:
        with form:
            changes = form.changed(*fields)
            if changes.get("access") == "public" and not form["confirmed"]:
                consequences = who_will_read(None, Post.objects.count(), Comment.objects.count())
                return form.ask_first(
                    _("Open the site to everyone?"), consequences, _("Open it"), request.path
                )
            SiteSettings.objects.update(request.member, **changes)
            return _saved(request)
    return form.render("moderation/site/access.html")
