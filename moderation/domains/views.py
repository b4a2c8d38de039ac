from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from accounts.http.pages import Request, page, window
from accounts.models import Role
from yolonews.core.http.forms import Form

from .models import BannedDomain


@page("GET", "POST", role=Role.MODERATOR)
def domains(request: Request) -> HttpResponse:
    form = Form(request, domain=request.GET.get("domain", ""))
    if form.submitted:
        with form:
            lifted = form["value"]
            BannedDomain.objects.set_banned(
                request.member, lifted or form["domain"], not lifted, form["reason"]
            )
            messages.success(request, _("The ban is lifted.") if lifted else _("Banned."))
            return HttpResponseRedirect(request.path)
    return form.render(
        "moderation/domains.html", bans=BannedDomain.objects.all(request.member, window(request))
    )
