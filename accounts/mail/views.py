from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect

from yolonews.core.forms import Form
from yolonews.core.http import client_address

from ..entrances.pages import Request, go_back, page
from ..models import Role
from .models import Mail


@page("POST", role=Role.MEMBER)
def resend(request: Request) -> HttpResponse:
    Mail.objects.ask_for_confirmation(request.member)
    messages.success(request, "A new link is on its way.")
    return go_back(request, "/settings")


@page("GET", "POST")
def confirm(request: Request, token: str) -> HttpResponse:
    # Opening the link changes nothing, since mail scanners open links too.
    if request.method == "POST":
        Mail.objects.confirm(token)
        messages.success(request, "Your email address is confirmed.")
        return HttpResponseRedirect("/")
    Mail.objects.require_link(token, "confirm")
    return Form(request).render("accounts/mail/confirm.html")


@page("GET", "POST")
def ask_for_reset(request: Request) -> HttpResponse:
    form = Form(request)
    if form.submitted:
        with form:
            Mail.objects.ask_for_reset(form["email"], address=client_address(request))
            messages.success(
                request, "If that is an account with a confirmed address, a link is on its way."
            )
            return HttpResponseRedirect("/login")
    return form.render("accounts/mail/forgot.html")


@page("GET", "POST")
def reset(request: Request, token: str) -> HttpResponse:
    Mail.objects.require_link(token, "reset")
    form = Form(request)
    if form.submitted:
        with form:
            Mail.objects.reset_password(token, form["password"])
            messages.success(request, "Your password is changed. Sign in with it.")
            return HttpResponseRedirect("/login")
    return form.render("accounts/mail/reset.html")
