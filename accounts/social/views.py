from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.decorators import decorator_from_middleware

from yolonews.core.errors import Conflict, NotFound
from yolonews.core.forms import Form
from yolonews.core.http import client_address

from ..entrances.pages import Request, go_back, next_path, page
from ..models import Role
from ..tokens.views import let_in
from ..views import welcome
from .models import Identity

with_session: Callable[[Any], Any] = decorator_from_middleware(SessionMiddleware)


@page("GET")
@with_session
def start(request: Request, provider: str) -> HttpResponse:
    from .providers import send_to  # here, since Authlib is large and most sites use no provider

    response = send_to(request, provider)
    request.session["came_with"] = {
        "next": next_path(request),
        "invitation": request.GET.get("invitation", "")[:200],
    }
    return response


@page("GET")
@with_session
def callback(request: Request, provider: str) -> HttpResponse:
    from .providers import identify

    came_with = request.session.get("came_with", {})
    form, identity = Form(request, **came_with), None
    with form:
        identity = identify(request, provider)
    if identity is None:
        if request.viewer and form.refusal:
            raise form.refusal
        return form.render("accounts/login.html", next=came_with.get("next", "/"))
    request.session.cycle_key()
    if owner := Identity.objects.owner(identity):
        destination = came_with.get("next", "/")
        if request.viewer is None:
            return let_in(request, owner, destination)
        if request.viewer.id == owner.id:
            return HttpResponseRedirect(destination)
        raise Conflict(
            f"{identity.name} at {identity.provider_label} is linked to another account here. "
            "Sign out to use that one.",
            "identity_taken",
        )
    request.session["identity"] = vars(identity)
    return HttpResponseRedirect(f"/login/finish?{urlencode(came_with)}")


@page("GET", "POST")
@with_session
def finish(request: Request) -> HttpResponse:
    """Asks a newcomer for a username, or a member whether to link the identity."""
    if "identity" not in request.session:
        raise NotFound("That took too long. Start signing in again.")
    identity = Identity(**request.session["identity"])
    form = Form(
        request,
        username=identity.suggested_username,
        invitation=request.GET.get("invitation", ""),
    )
    if form.submitted:
        with form:
            if request.viewer:
                Identity.objects.link(request.viewer, identity)
                messages.success(request, f"You can now sign in with {identity.provider_label}.")
                response: HttpResponse = HttpResponseRedirect("/settings/password")
            else:
                user = Identity.objects.sign_up(
                    identity, **form.pick("username", "invitation"), address=client_address(request)
                )
                response = welcome(request, user)
            request.session.flush()
            return response
    return form.render("accounts/finish.html", identity=identity)


@page("POST", role=Role.MEMBER)
def unlink(request: Request) -> HttpResponse:
    Identity.objects.unlink(request.member, request.POST.get("value", ""))
    return go_back(request, "/settings/password")
