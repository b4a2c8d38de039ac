from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.decorators import decorator_from_middleware
from django.utils.translation import gettext as _

from yolonews.core.errors import Conflict, NotFound, Unavailable
from yolonews.core.http import client_address
from yolonews.core.http.forms import Form
from yolonews.core.http.paths import path_to

from ..http.access import confirm_owner
from ..http.pages import Request, go_back, next_path, page
from ..models import Role, User
from ..tokens.cookies import device_name, redirect_signed_in
from ..tokens.models import Token
from ..tokens.views import let_in
from ..trust import door
from ..views import welcome
from .models import Identity, label_of

with_session: Callable[[Any], Any] = decorator_from_middleware(SessionMiddleware)


def _send_to(request: Request, provider: str, afresh: bool = False) -> HttpResponse:
    from .providers import send_to  # here, since Authlib is large and most sites use no provider

    request.session.pop("identity", None)
    response = send_to(request, provider, afresh=afresh)
    request.session["came_with"] = {
        "next": next_path(request),
        "invitation": request.GET.get("invitation", "")[:200],
    }
    return response


@page("GET")
@with_session
def start(request: Request, provider: str) -> HttpResponse:
    return _send_to(request, provider, afresh=request.viewer is not None)


@page("GET", role=Role.MEMBER)
@with_session
def start_again(request: Request) -> HttpResponse:
    """For a member without a password, before a change that would need one."""
    for identity in Identity.objects.of(request.member):
        if identity.provider in settings.SIGN_IN_PROVIDERS:
            return _send_to(request, identity.provider, afresh=True)
    raise NotFound(_("You have linked no provider that this site uses. Ask its staff for help."))


def _renew_sign_in(request: Request, member: User, destination: str) -> HttpResponse:
    # This browser has given the second factor already.
    token = Token.objects.issue(member, device_name(request), second_factor=True, in_browser=True)
    Token.objects.revoke(member, request.visit.token_digest)
    return redirect_signed_in(request, token.token, destination)


@page("GET", private=True)
@with_session
def callback(request: Request, provider: str) -> HttpResponse:
    from .providers import identify

    came_with = request.session.get("came_with", {})
    form, identity = Form(request, **came_with), None
    with form:
        identity = identify(request, provider)
    if not isinstance(form.refusal, Unavailable):  # then a reload can still finish the round
        request.session.flush()
    if identity is None:
        if request.viewer and form.refusal:
            raise form.refusal
        return form.render("accounts/login.html", next=came_with.get("next", "/"))
    if owner := Identity.objects.owner(identity):
        destination = came_with.get("next", "/")
        if request.viewer is None:
            return let_in(request, owner, destination)
        if request.viewer.id == owner.id:
            return _renew_sign_in(request, owner, destination)
        raise Conflict(
            _("%(identity)s is linked to another account here. Sign out to use that one.")
            % {"identity": identity},
            "identity_taken",
        )
    request.session["identity"] = vars(identity)
    return HttpResponseRedirect(path_to("login_finish", **came_with))


@page("GET", "POST", private=True)
@with_session
def finish(request: Request) -> HttpResponse:
    """Asks a newcomer for a username, or a member whether to link the identity."""
    if request.POST.get("action") == "cancel":
        request.session.flush()
        return HttpResponseRedirect(
            path_to("change_password") if request.viewer else path_to("login")
        )
    if "identity" not in request.session:
        raise NotFound(_("That took too long. Start signing in again."))
    identity = Identity(**request.session["identity"])
    form = Form(
        request,
        username=identity.suggested_username,
        invitation=request.GET.get("invitation", ""),
    )
    if form.submitted:
        with form:
            if request.viewer:
                confirm_owner(request.visit, form["password"])
                Identity.objects.link(request.viewer, identity)
                messages.success(
                    request,
                    _("You can now sign in with %(provider)s.")
                    % {"provider": identity.provider_label},
                )
                response: HttpResponse = HttpResponseRedirect(path_to("change_password"))
            else:
                door.refuse_other_terms(form["seen_terms"])
                typed = form.pick("username", "email", "invitation", "answer")
                user = door.sign_up_as(identity, **typed, address=client_address(request))
                response = welcome(request, user)
            request.session.flush()
            return response
    return form.render("accounts/finish.html", identity=identity)


@page("GET", "POST", role=Role.MEMBER)
def unlink(request: Request) -> HttpResponse:
    form = Form(request, value=request.GET.get("value", ""))
    if form.submitted:
        with form:
            confirm_owner(request.visit, form["password"])
            Identity.objects.unlink(request.member, form["value"])
            return go_back(request, path_to("change_password"))
    return form.render("accounts/unlink.html", provider=label_of(form["value"]))
