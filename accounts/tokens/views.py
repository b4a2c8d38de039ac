from django.contrib import messages
from django.http import HttpResponse

from yolonews.core.forms import Form
from yolonews.core.http import client_address

from ..entrances.pages import Request, next_path, page
from ..models import Role
from .cookies import device_name, redirect_signed_in, redirect_signed_out
from .models import Token


@page("GET", "POST")
def login(request: Request) -> HttpResponse:
    form = Form(request)
    if form.submitted:
        with form:
            signed_in = Token.objects.sign_in(
                **form.pick("username", "password"),
                address=client_address(request),
                device=device_name(request),
            )
            return redirect_signed_in(request, signed_in.token, next_path(request))
    return form.render("accounts/login.html", next=next_path(request))


@page("POST")
def logout(request: Request) -> HttpResponse:
    if request.viewer:
        Token.objects.revoke(request.viewer, request.visit.token_digest)
    return redirect_signed_out()


@page("POST", role=Role.MEMBER)
def logout_everywhere(request: Request) -> HttpResponse:
    Token.objects.revoke_all(request.member)
    messages.success(request, "You are signed out on every device.")
    return redirect_signed_out()
