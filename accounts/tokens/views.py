from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.views.decorators.cache import never_cache

from yolonews.core.forms import Form
from yolonews.core.http import client_address

from ..entrances.pages import Request, next_path, page
from ..feeds.models import FeedKey
from ..models import Role, User
from .cookies import device_name, redirect_signed_in, redirect_signed_out
from .models import Token
from .tickets import holder_of, ticket_for

# Where custom CSS is mended. Signing in on the way there must be free of it too.
WAYS_BACK = ("/settings/appearance", "/moderation/site/look")


def _step(form: Form, name: str, destination: str, ticket: str = "") -> HttpResponse:
    return form.render(
        f"accounts/{name}.html", next=destination, ticket=ticket, unstyled=destination in WAYS_BACK
    )


def let_in(request: Request, user: User, destination: str) -> HttpResponse:
    """After a password or a provider: signs the browser in, or asks for the second factor."""
    if user.has_two_factor:
        return _step(Form(request), "code", destination, ticket_for(user))
    return redirect_signed_in(
        request, Token.objects.issue(user, device_name(request)).token, destination
    )


@page("POST")
def second_step(request: Request) -> HttpResponse:
    form, user = Form(request), None
    with form:
        user = holder_of(form["ticket"])
        signed_in = Token.objects.admit(user, form["code"], device_name(request))
        return redirect_signed_in(request, signed_in.token, next_path(request))
    return _step(form, "code" if user else "login", next_path(request), form["ticket"])


@page("GET", "POST", role=Role.MEMBER)
@never_cache
def devices(request: Request) -> HttpResponse:
    form, made = Form(request), None
    if form["value"]:
        Token.objects.revoke(request.member, form["value"])
        return HttpResponseRedirect(request.path)
    if form.submitted:
        with form:
            made = Token.objects.issue_named(
                request.member, form["name"], idempotency_key=form.idempotency_key
            ).token
    tokens = Token.objects.of(request.member)
    return form.render(
        "accounts/settings/devices.html", tokens=tokens, made=made, feed=FeedKey(request.member)
    )


@page("GET", "POST")
def login(request: Request) -> HttpResponse:
    form = Form(request)
    if form.submitted:
        with form:
            user = User.objects.authenticate(
                **form.pick("username", "password"), address=client_address(request)
            )
            return let_in(request, user, next_path(request))
    return _step(form, "login", next_path(request))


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
