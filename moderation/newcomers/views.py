from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.http.pages import Request, go_back, page
from accounts.models import Role, User
from accounts.trust.models import Probation
from yolonews.core.http.paths import path_to

from .models import Ring, invitation_tree


def _done(request: Request, path: str) -> HttpResponse:
    messages.success(request, _("Done, and logged."))
    return go_back(request, path)


@page("POST", role=Role.MODERATOR)
def undo_votes(request: Request) -> HttpResponse:
    Ring.objects.undo(request.member, request.POST.get("value", "").split())
    return _done(request, path_to("queue"))


@page("POST", role=Role.MODERATOR)
def vouch(request: Request, username: str) -> HttpResponse:
    Probation.objects.vouch(
        request.member, User.objects.named(username), request.POST.get("value") != "0"
    )
    return _done(request, path_to("dossier", username))


@page("POST", role=Role.MODERATOR)
def let_invite(request: Request, username: str) -> HttpResponse:
    Probation.objects.let_invite(
        request.member, User.objects.named(username), request.POST.get("value") != "0"
    )
    return _done(request, path_to("dossier", username))


@page("POST", role=Role.ADMIN)
def mark_as_bot(request: Request, username: str) -> HttpResponse:
    Probation.objects.mark_as_bot(
        request.member, User.objects.named(username), request.POST.get("value") != "0"
    )
    return _done(request, path_to("dossier", username))


@page("GET", role=Role.MODERATOR)
def invitations(request: Request, username: str) -> HttpResponse:
    user = User.objects.named(username)
    return render(
        request,
        "moderation/invitations.html",
        {"user": user, "tree": invitation_tree(request.member, user)},
    )
