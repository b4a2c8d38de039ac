from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.http.pages import Request, go_back, page
from accounts.models import Role
from yolonews.core.http.forms import EditForm, Form
from yolonews.core.http.paths import path_to
from yolonews.core.text import formats

from ..models import Post
from .models import FLAGS, Tag

UNLISTED_SHOWN = 300


@page("POST", role=Role.MEMBER)
def follow(request: Request, tag: str) -> HttpResponse:
    Tag.objects.set_followed(request.member, tag, request.POST.get("value") != "0")
    return go_back(request, path_to("tag", tag))


@page("GET", "POST", role=Role.MODERATOR)
def index(request: Request) -> HttpResponse:
    form, listed = Form(request), Tag.objects.listed()
    if form.submitted:
        with form:
            return HttpResponseRedirect(path_to("edit_tag", Tag.objects.get(form["tag"]).tag))
    unlisted = [pair for pair in Post.objects.popular_tags(UNLISTED_SHOWN) if pair[0] not in listed]
    return form.render("posts/tags/index.html", listed=listed.values(), unlisted=sorted(unlisted))


def _ask_before_merging(form: Form, counts: dict[str, int], into: str) -> HttpResponse:
    consequences = [
        ngettext("%(num)s post is tagged %(tag)s.", "%(num)s posts are tagged %(tag)s.", count)
        % {"num": formats.number(count), "tag": tag}
        for tag, count in counts.items()
    ]
    question = _("Merge into %(tag)s?") % {"tag": into}
    consequences.append(_("Two merged tags can’t be parted again."))
    return form.ask_first(question, consequences, _("Merge"), form.request.path)


@page("GET", "POST", role=Role.MODERATOR)
def edit(request: Request, tag: str) -> HttpResponse:
    found = Tag.objects.get(tag)
    words = {
        "description": found.description,
        "category": found.category,
        "synonyms": " ".join(found.synonyms),
        "rank_weight": str(found.rank_weight),
    }
    form = EditForm(request, **words, **{flag: "1" * getattr(found, flag) for flag in FLAGS})
    if form.submitted:
        with form:
            is_merge = form["action"] == "merge"
            changes = {} if is_merge else form.changed(*words) | form.pick(*FLAGS)
            gone = (
                [found.tag] if is_merge else changes.get("synonyms", "").replace(",", " ").split()
            )
            into = form["into"] if is_merge else found.tag
            if not form["confirmed"] and (counts := Tag.objects.merged_by(gone, into)):
                return _ask_before_merging(form, counts, into)
            if is_merge:
                found = Tag.objects.merge(request.member, tag, into)
            else:
                Tag.objects.describe(request.member, tag, **changes)
            messages.success(request, _("Done, and logged."))
            return HttpResponseRedirect(path_to("edit_tag", found.tag))
    return form.render("posts/tags/edit.html", tag=found)
