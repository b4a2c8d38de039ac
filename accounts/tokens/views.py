from contextlib import suppress

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from yolonews.core.errors import NotFound
from yolonews.core.http import client_address
from yolonews.core.http.forms import Form
from yolonews.core.http.paths import path_to
from yolonews.core.wording import refusal

from ..credentials import Password
from ..exports.responses import download
from ..feed_address.models import FeedKey
from ..http.access import confirm_owner
from ..http.pages import Request, came_from, next_path, page
from ..models import Role, User
from .cookies import (
    device_name,
    invitation_of,
    redirect_closed,
    redirect_signed_in,
    redirect_signed_out,
)
from .models import USUAL_SCOPES, Scope, Token
from .tickets import BANNED, holder_of, ticket_for

# Broken custom CSS is fixed on these pages, so the sign-in page that leads to them omits it too.
UNSTYLED_ROUTES = ("appearance", "site_look")


def _step(form: Form, name: str, destination: str, ticket: str = "") -> HttpResponse:
    return form.render(
        f"accounts/{name}.html",
        next=destination,
        ticket=ticket,
        unstyled=destination in map(path_to, UNSTYLED_ROUTES),
    )


def _banned_page(request: Request, user: User) -> HttpResponse:
    """For one who has proved who they are. They get no token, but their data is still theirs."""
    ban = next(sanction for sanction in user.sanctions if sanction.kind == "ban")
    form, ticket = Form(request), ticket_for(user, BANNED)
    form.refusal = refusal("banned" if ban.until else "banned_for_good", **ban.facts)
    return form.render("accounts/banned.html", user=user, ticket=ticket)


@page("GET", "POST", private=True)
def while_banned(request: Request) -> HttpResponse:
    if request.method != "POST":
        return HttpResponseRedirect(path_to("login"))
    form = Form(request)
    user = holder_of(form["ticket"], BANNED)
    if form["action"] != "close":
        return download(user)
    User.objects.close(user, erase=bool(form["erase"]))
    messages.success(request, _("Your account is closed."))
    return redirect_closed(user)


def let_in(request: Request, user: User, destination: str) -> HttpResponse:
    """After a password or a provider: signs the browser in, or asks for the second factor."""
    if user.has_two_factor:
        return _step(Form(request), "code", destination, ticket_for(user))
    if user.is_banned:
        return _banned_page(request, user)
    signed_in = Token.objects.issue(user, device_name(request), in_browser=True)
    return redirect_signed_in(request, signed_in.token, destination)


@page("GET", "POST", private=True)
def second_step(request: Request) -> HttpResponse:
    if request.method != "POST":
        return HttpResponseRedirect(path_to("login"))
    form, user = Form(request), None
    with form:
        user = holder_of(form["ticket"])
        if user.is_banned:
            Token.objects.check_second_factor(user, form["code"])
            return _banned_page(request, user)
        signed_in = Token.objects.admit(user, form["code"], device_name(request), in_browser=True)
        return redirect_signed_in(request, signed_in.token, next_path(request))
    return _step(form, "code" if user else "login", next_path(request), form["ticket"])


@page("GET", "POST", role=Role.MEMBER)
def devices(request: Request) -> HttpResponse:
    form, made = Form(request, scopes=" ".join(USUAL_SCOPES)), None
    if form["value"]:
        with suppress(NotFound):  # it has ended already, which is what they wanted
            Token.objects.revoke(request.member, form["value"])
        messages.success(request, _("It no longer has access."))
        return HttpResponseRedirect(request.path)
    if form.submitted:
        with form:
            scopes = form.all("scopes") if "scopes" in form.values else USUAL_SCOPES
            if Scope.ACCOUNT in scopes:
                confirm_owner(request.visit, form["password"])
            made = Token.objects.issue_named(
                request.member, form["name"], scopes, idempotency_key=form.idempotency_key
            ).token
            form.start_again(scopes=" ".join(USUAL_SCOPES))
    tokens = Token.objects.of(request.member)
    return form.render(
        "accounts/settings/devices.html", tokens=tokens, made=made, feed=FeedKey(request.member)
    )


@page("GET", "POST", private=True)
def login(request: Request) -> HttpResponse:
    form = Form(request, invitation=invitation_of(request))
    if form.submitted:
        with form:
            user = Password.objects.authenticate(
                **form.pick("username", "password"), address=client_address(request)
            )
            return let_in(request, user, next_path(request))
    return _step(form, "login", next_path(request, came_from(request)))


def _sign_out(request: Request) -> HttpResponse:
    if request.viewer:
        Token.objects.revoke(request.viewer, request.visit.token_digest)
    return redirect_signed_out()


@csrf_exempt
@page("POST")
def logout(request: Request) -> HttpResponse:
    """An older tab has an outdated token, but its browser says that the form is this site's."""
    is_own = request.headers.get("Origin") in (
        settings.SITE_URL,
        f"{request.scheme}://{request.get_host()}",
    )
    return _sign_out(request) if is_own else csrf_protect(_sign_out)(request)


@page("POST", role=Role.MEMBER)
def logout_everywhere(request: Request) -> HttpResponse:
    Token.objects.revoke_all(request.member)
    messages.success(request, _("You are signed out on every device."))
    return redirect_signed_out()
