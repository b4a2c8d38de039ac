from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from yolonews.core.clock import DAY
from yolonews.core.errors import NotFound, Throttled, Unavailable
from yolonews.core.http import client_address
from yolonews.core.http.forms import EditForm, Form
from yolonews.core.http.paths import path_to
from yolonews.core.wording import label, refusal

from . import avatars
from .credentials import Password
from .exports.models import Export
from .exports.responses import download
from .http.access import confirm_owner, require_fresh_sign_in
from .http.error_pages import refusal_response
from .http.pages import Request, came_from, go_back, next_path, page, show_in_place
from .invitations.models import Invitation
from .joining import SignUp
from .mail.models import Mail
from .models import Role, User
from .social.models import Identity
from .tokens.cookies import (
    INVITATION_COOKIE,
    device_name,
    invitation_of,
    redirect_closed,
    redirect_signed_in,
)
from .tokens.models import Token
from .trust import door


def welcome(request: Request, user: User) -> HttpResponse:
    if user.application:
        messages.success(request, refusal("application_waits").detail)
        return HttpResponseRedirect(path_to("top"))
    signed_in = Token.objects.issue(user, device_name(request), in_browser=True)
    messages.success(request, _("Welcome, %(name)s.") % {"name": user.username})
    return redirect_signed_in(request, signed_in.token, next_path(request))


@page("GET", "POST")
def signup(request: Request) -> HttpResponse:
    code = invitation_of(request)
    is_usable = bool(code) and Invitation.objects.is_usable(code)
    form = Form(request, invitation=code if is_usable else "")
    if form.submitted:
        with form:
            door.refuse_other_terms(form["seen_terms"])
            user = door.sign_up(
                **form.pick("username", "password", "email", "invitation", "answer", "altcha"),
                address=client_address(request),
                idempotency_key=form["idempotency_key"],
            )
            return welcome(request, user)
    is_spent = bool(code) and not (is_usable or form.submitted)
    response = form.render(
        "accounts/signup.html", next=next_path(request, came_from(request)), is_spent=is_spent
    )
    if is_usable:
        response.set_cookie(INVITATION_COOKIE, code, DAY, httponly=True, samesite="Lax")
    return response


@page("GET", "POST", private=True)
def setup(request: Request, token: str) -> HttpResponse:
    if not SignUp.objects.is_setup_token(token):
        raise NotFound(_("This link has been used or has expired."))
    form = Form(request, probation="1")
    if form.submitted:
        with form:
            admin = SignUp.objects.create_first_admin(
                token,
                **form.pick("username", "password", "email"),
                probation=bool(form["probation"]),
            )
            return welcome(request, admin)
    return form.render("accounts/signup.html", first_admin=True, next=path_to("checklist"))


@page("GET", "POST", role=Role.MEMBER)
def edit_profile(request: Request) -> HttpResponse:
    form = EditForm(
        request, **{name: getattr(request.member, name) for name in ("about", "email", "username")}
    )
    if form.submitted:
        with form:
            changes = form.changed("about", "email", "username")
            is_new_email = "email" in changes
            if is_new_email:
                door.refuse_blocked_address(form["email"])
            approved = (is_new_email or "username" in changes) and confirm_owner(
                request.visit, form["password"]
            )
            if form["action"] == "resend" and not is_new_email:  # first, since it may be refused
                Mail.objects.ask_for_confirmation(request.member)
            saved = User.objects.update(request.member, **changes, approved=approved)
            is_mailed = saved.awaits_confirmation and (form["action"] == "resend" or is_new_email)
            messages.success(
                request,
                _("Your profile is saved, and a link is on its way.")
                if is_mailed
                else _("Your profile is saved."),
            )
            return HttpResponseRedirect(path_to("settings"))
    return form.render("accounts/settings/profile.html")


@page("GET", "POST", role=Role.MEMBER)
def change_password(request: Request) -> HttpResponse:
    form = Form(request)
    if form.submitted:
        with form:
            require_fresh_sign_in(request.visit)
            Password.objects.change(
                request.member,
                **form.pick("current_password", "new_password"),
                keep_token=request.visit.token_digest,
            )
            messages.success(
                request, _("Your password is changed, and other devices are signed out.")
            )
            return HttpResponseRedirect(path_to("change_password"))
    return form.render(
        "accounts/settings/password.html", identities=Identity.objects.of(request.member)
    )


@page("GET", "POST", role=Role.MEMBER)
def close_account(request: Request) -> HttpResponse:
    form = Form(request)
    if form.submitted:
        with form:
            confirm_owner(request.visit, form["password"])
            User.objects.close(request.member, erase=bool(form["erase"]))
            messages.success(request, _("Your account is closed."))
            return redirect_closed(request.member)
    return form.render("accounts/settings/account.html")


@page("GET", role=Role.MEMBER)
def export(request: Request) -> HttpResponse:
    try:
        if "waiting" not in request.GET:  # one from an earlier visit lacks what has happened since
            Export.objects.delete(request.member.id)
        return download(request.member)
    except Throttled as throttled:
        return show_in_place(request, throttled, path_to("close_account")) or refusal_response(
            request, throttled
        )
    except Unavailable as unavailable:
        if unavailable.code != "export_pending":
            raise
        headers = {"Refresh": f"3; url={request.path}?waiting", **unavailable.headers}
        return HttpResponse(
            render_to_string("accounts/export_pending.html", request=request),
            status=503,
            headers=headers,
        )


@page("POST", role=Role.ADMIN)
def set_role(request: Request, name: str) -> HttpResponse:
    user = User.objects.set_role(
        request.member, User.objects.named(name), **Form(request).pick("role", "reason")
    )
    messages.success(
        request,
        _("%(name)s now has the role of %(role)s.")
        % {"name": user.username, "role": label(user.role)},
    )
    return go_back(request, user.path)


@require_safe
@cache_control(public=True, max_age=30 * DAY)
def avatar(request: HttpRequest, name: str) -> HttpResponse:
    return HttpResponse(avatars.generated_svg(name), "image/svg+xml")
