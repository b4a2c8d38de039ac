from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from accounts.http.pages import Request, go_back, page, window
from accounts.models import Role
from yolonews.core.http.forms import Form
from yolonews.core.http.paths import path_to

from ..newcomers.models import Ring
from .models import Waiting

PAGE_SIZE = 100


@page("GET", "POST", role=Role.MODERATOR)
def queue(request: Request) -> HttpResponse:
    form = Form(request)
    if form.submitted:
        with form:
            done, problems = Waiting.objects.decide(
                request.member, request.POST.getlist("items"), form["action"], form["reason"]
            )
            messages.success(request, _("Done, and logged.") if done else _("Nothing was changed."))
            for problem in problems:
                messages.error(request, problem)
            return HttpResponseRedirect(request.path)
    return form.render(
        "moderation/queue.html",
        waiting=Waiting.objects.oldest(request.member, window(request)._replace(limit=PAGE_SIZE)),
        ticked=request.POST.getlist("items"),
        rings=Ring.objects.find(request.member),
    )


@page("POST", role=Role.MODERATOR)
def approve(request: Request, kind: str, item_id: int) -> HttpResponse:
    Waiting.objects.approve(request.member, kind, item_id)
    messages.success(request, _("Done, and logged."))
    return go_back(request, path_to("queue"))
