from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from accounts.http.access import confirm_owner
from accounts.http.pages import Request, page
from accounts.models import Role, User
from posts.images.models import Image
from yolonews.core.http.forms import Form
from yolonews.core.http.paths import path_to

from ..content.models import Content
from .models import Erasure


def _ask(
    request: Request, erase: Callable[[str], None], way_back: str, **what: object
) -> HttpResponse:
    form = Form(request)
    if form.submitted:
        with form:
            confirm_owner(request.visit, form["password"])
            erase(form["reason"])
            messages.success(
                request, _("It is erased. Its last traces leave the disk within minutes.")
            )
            return HttpResponseRedirect(path_to("moderation_log"))
    return form.render("moderation/erase.html", way_back=way_back, **what)


@page("GET", "POST", role=Role.ADMIN)
def user(request: Request, name: str) -> HttpResponse:
    found = User.objects.named(name)
    erase = partial(Erasure.objects.erase, request.member, "user", found.id)
    return _ask(request, erase, path_to("members_account", found.username), user=found)


@page("GET", "POST", role=Role.ADMIN)
def text(request: Request, kind: str, item_id: int) -> HttpResponse:
    target = Content.objects.get(request.member, kind, item_id)
    erase = partial(Erasure.objects.erase, request.member, kind, item_id)
    return _ask(request, erase, target.desk_path, target=target)


@page("GET", "POST", role=Role.ADMIN)
def picture(request: Request) -> HttpResponse:
    image = Image.objects.at(request.GET.get("url", ""), request.member)
    erase = partial(Erasure.objects.erase_picture, request.member, image.url)
    return _ask(request, erase, path_to("images"), image=image)
