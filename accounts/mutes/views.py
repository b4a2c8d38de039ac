from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from yolonews.core.http.forms import Form
from yolonews.core.http.paths import path_to
from yolonews.core.text import formats
from yolonews.core.wording import label

from ..http.pages import Request, go_back, page
from ..models import Role
from .models import KINDS, Mute


def _target(request: Request) -> dict[str, str]:
    """From the form's fields, or from the address that a mute button posts to."""
    return {name: request.GET.get(name) or request.POST.get(name, "") for name in ("kind", "value")}


@page("GET", "POST", role=Role.MEMBER)
def mutes(request: Request) -> HttpResponse:
    form = Form(request)
    if form.submitted:
        with form:
            added = Mute.objects.add_all(request.member, **_target(request))
            values = [label("bots") if mute.kind == "bots" else mute.value for mute in added]
            messages.success(
                request, _("You have muted %(what)s.") % {"what": formats.listed(values)}
            )
            return go_back(request, path_to("mutes"))
    return form.render(
        "accounts/settings/mutes.html",
        mutes=Mute.objects.of(request.member),
        kinds=[kind for kind in KINDS if kind != "bots"],
    )


@page("POST", role=Role.MEMBER)
def unmute(request: Request) -> HttpResponse:
    Mute.objects.remove(request.member, **_target(request))
    return go_back(request, path_to("mutes"))
