from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.http.pages import Request, go_back, page, window
from accounts.models import Role, SectionRole
from posts.models import Post
from yolonews.core.http.forms import Form
from yolonews.core.http.paths import path_to

from .models import Case


@page("GET", "POST", role=Role.MEMBER)
def report(request: Request, kind: str, item_id: int) -> HttpResponse:
    target, form = Case.objects.target(request.member, kind, item_id), Form(request)
    if form.submitted:
        with form:
            Case.objects.report(request.member, kind, item_id, form["reason"], form["duplicate_of"])
            messages.success(request, _("Thank you. Moderators will look at it."))
            is_hidden = kind == "post" and Post.objects.fetch_many([item_id])[0].held
            return HttpResponseRedirect(path_to("top") if is_hidden else target.path)
    return form.render("moderation/report.html", target=target)


@page("GET", role=SectionRole.MODERATOR)
def cases(request: Request) -> HttpResponse:
    return render(
        request,
        "moderation/cases.html",
        {"cases": Case.objects.open(request.member, window(request))},
    )


@page("POST", role=SectionRole.MODERATOR)
def resolve(request: Request, kind: str, item_id: int) -> HttpResponse:
    form = Form(request)
    was_open = Case.objects.about(request.member, kind, item_id)
    if was_open or "page" not in form.values:
        Case.objects.resolve(
            request.member, kind, item_id, form["value"], form["reason"], seen=form["seen"]
        )
    if not was_open:
        messages.info(request, _("Someone else has dealt with those reports meanwhile."))
    elif form["value"] == "remove":
        messages.success(request, _("It is removed, and its reports are closed."))
    else:
        messages.success(request, _("The reports are dismissed."))
    return go_back(request, path_to("desk"))
