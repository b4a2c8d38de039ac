from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from accounts.http.pages import Request, go_back, page, window
from accounts.models import Role
from yolonews.core.http.forms import Form
from yolonews.core.http.paths import path_to

from .models import Case


@page("GET", "POST", role=Role.MEMBER)
def report(request: Request, kind: str, item_id: int) -> HttpResponse:
    target, form = Case.objects.target(request.member, kind, item_id), Form(request)
    if form.submitted:
        with form:
            Case.objects.report(request.member, kind, item_id, form["reason"])
            messages.success(request, "Thank you. Moderators will look at it.")
            return HttpResponseRedirect(target.path)
    return form.render("moderation/report.html", target=target)


@page("GET", role=Role.MODERATOR)
def cases(request: Request) -> HttpResponse:
    return render(
        request,
        "moderation/cases.html",
        {"cases": Case.objects.open(request.member, window(request))},
    )


@page("POST", role=Role.MODERATOR)
def resolve(request: Request, kind: str, item_id: int) -> HttpResponse:
    Case.objects.resolve(request.member, kind, item_id, request.POST.get("value", ""))
    return go_back(request, path_to("desk"))
