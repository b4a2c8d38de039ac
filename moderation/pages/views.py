from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.http.access import require_membership
from accounts.http.pages import Request, page, window
from accounts.models import Role
from accounts.writing import preview
from yolonews.core import languages
from yolonews.core.http.forms import EditForm, Form
from yolonews.core.http.paths import path_to
from yolonews.core.site import LEGAL_PAGES
from yolonews.core.wording import refusal

from . import privacy
from .models import SitePage, clean_slug

LEGAL_TITLES = {
    "privacy": gettext_lazy("Privacy"),
    "terms": gettext_lazy("Terms"),
    "imprint": gettext_lazy("Imprint"),
}


@page("GET", shared=True, depends_on=())
def show(request: Request, slug: str) -> HttpResponse:
    if slug not in LEGAL_PAGES:
        require_membership(request.visit)
    return render(request, "moderation/pages/page.html", {"page": SitePage.objects.get(slug)})


@page("GET", role=Role.ADMIN)
def index(request: Request) -> HttpResponse:
    form = Form(request, slug=request.GET.get("slug", ""))
    if form["slug"]:
        with form:
            return HttpResponseRedirect(path_to("edit_page", clean_slug(slugify(form["slug"]))))
    pages = SitePage.objects.all()
    missing = {
        slug: title for slug, title in LEGAL_TITLES.items() if all(p.slug != slug for p in pages)
    }
    return form.render("moderation/pages/index.html", pages=pages, missing=missing)


def _start(request: Request, slug: str, language: str) -> dict[str, str]:
    with languages.speaking(language or settings.LANGUAGE):
        text = privacy.draft(request.visit.site) if slug == "privacy" else ""
        return {"title": str(LEGAL_TITLES.get(slug, "")), "text": text}


@page("GET", "POST", role=Role.ADMIN)
def edit(request: Request, slug: str) -> HttpResponse:
    texts, language = SitePage.objects.texts(clean_slug(slug)), request.GET.get("language", "")
    if language and not (texts and language in request.visit.site.offered_languages):
        raise refusal("no_such_page")
    stored = texts.get(language) or SitePage(slug)
    in_footer = "1" if texts.get("", stored).in_footer else ""
    form, shown = EditForm(request, title=stored.title, text=stored.text, in_footer=in_footer), ""
    if not (form.submitted or stored.version or hasattr(request, "refused")):
        form.values |= _start(request, slug, language)
    if form.submitted:
        with form:
            if form.wants_preview:
                shown = preview(form["text"], settings.MAX_TEXT_LENGTH)
            elif form["action"] == "delete":
                return _delete(request, form, stored)
            else:
                form.changed()
                privacy.refuse_placeholder(form["text"], language)
                SitePage.objects.save(
                    request.member,
                    slug,
                    form["title"],
                    form["text"],
                    language,
                    bool(form["in_footer"]),
                    stored.version,
                )
                messages.success(request, _("Saved."))
                return HttpResponseRedirect(request.get_full_path() if language else stored.path)
    return form.render(
        "moderation/pages/edit.html", page=stored, texts=texts, language=language, preview=shown
    )


def _delete(request: Request, form: Form, stored: SitePage) -> HttpResponse:
    if not form["confirmed"]:
        question = (
            _("Delete this translation?")
            if stored.language
            else _("Delete this page, in every language?")
        )
        return form.ask_first(
            question, [_("Its history stays.")], _("Delete"), request.get_full_path()
        )
    SitePage.objects.delete(request.member, stored.slug, stored.language)
    return HttpResponseRedirect(path_to("site_pages"))


@page("GET", role=Role.ADMIN)
def history(request: Request, slug: str) -> HttpResponse:
    versions = SitePage.objects.history(request.member, slug, window(request))
    return render(request, "moderation/pages/history.html", {"slug": slug, "versions": versions})
