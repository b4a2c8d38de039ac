from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from yolonews.core.errors import Throttled
from yolonews.core.http import client_address
from yolonews.core.http.forms import Form
from yolonews.core.http.paths import path_to

from ..http.pages import Request, go_back, page
from ..models import Role
from ..social.models import Identity
from .models import Mail


@page("POST", role=Role.MEMBER)
def resend(request: Request) -> HttpResponse:
    Mail.objects.ask_for_confirmation(request.member)
    messages.success(request, _("A new link is on its way."))
    return go_back(request, path_to("settings"))


@page("GET", "POST", private=True)
def confirm(request: Request, token: str) -> HttpResponse:
    # Opening the link changes nothing, since mail scanners open links too.
    if request.method == "POST":
        approved = Mail.objects.confirm(token) == "approve"
        messages.success(
            request,
            _("The change is approved.") if approved else _("Your email address is confirmed."),
        )
        return HttpResponseRedirect(path_to("top"))
    link = Mail.objects.require_link(token, "confirm")
    return Form(request).render(f"accounts/mail/{link.purpose}.html", user=link.user)


@page("GET", "POST")
def ask_for_reset(request: Request) -> HttpResponse:
    form = Form(request)
    if form.submitted:
        with form:
            if not Mail.objects.ask_for_reset(form["email"], address=client_address(request)):
                raise Throttled(
                    _(
                        "Too many links were asked for under that name, so no more is sent for now. "
                        "Use the latest one, or try again later."
                    )
                )
            messages.success(
                request, _("If that is an account with a confirmed address, a link is on its way.")
            )
            return HttpResponseRedirect(path_to("login"))
    return form.render("accounts/mail/forgot.html")


@page("GET", "POST", private=True)
def reset(request: Request, token: str) -> HttpResponse:
    user, form = Mail.objects.require_link(token, "reset").user, Form(request)
    if form.submitted:
        with form:
            Mail.objects.reset_password(token, form["password"], form.all("unlink"))
            messages.success(request, _("Your password is changed. Sign in with it."))
            return HttpResponseRedirect(path_to("login"))
    return form.render("accounts/mail/reset.html", user=user, identities=Identity.objects.of(user))
