from dataclasses import replace

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from yolonews.core.http.forms import Form
from yolonews.core.http.paths import path_to

from ..http.access import confirm_owner, require_fresh_sign_in
from ..http.pages import Request, page
from ..models import Role
from .models import SECRET, TwoFactor

TEMPLATE = "accounts/settings/two_factor.html"
KEY_COOKIE, KEY_LIFETIME = "offered_key", 900


@page("GET", "POST", role=Role.MEMBER)
def two_factor(request: Request) -> HttpResponse:
    form, user = Form(request), request.member
    if form.submitted:
        with form:
            if form["secret"]:
                require_fresh_sign_in(request.visit)
                codes = TwoFactor.objects.enable(
                    user,
                    **form.pick("secret", "code", "password"),
                    keep_token=request.visit.token_digest,
                )
                response = form.render(TEMPLATE, recovery_codes=codes)
                response.delete_cookie(KEY_COOKIE, request.path, samesite="Lax")
                return response
            confirm_owner(request.visit, form["password"])
            TwoFactor.objects.disable(user, form["code"])
            messages.success(request, _("Two-factor sign-in is off."))
            return HttpResponseRedirect(path_to("change_password"))
    offered = TwoFactor(user.username, request.visit.site.name)
    # Their app may have it already, and they may have left to sign in again.
    salt = str(user.id)
    kept = request.get_signed_cookie(KEY_COOKIE, "", salt, KEY_LIFETIME) or ""
    if SECRET.fullmatch(earlier := form["secret"] or kept):
        offered = replace(offered, secret=earlier)
    response = form.render(
        TEMPLATE, offered=offered, codes_left=TwoFactor.objects.recovery_codes_left(user)
    )
    if not (user.has_two_factor or user.has_password):
        response.set_signed_cookie(
            KEY_COOKIE,
            offered.secret,
            salt,
            max_age=KEY_LIFETIME,
            path=request.path,
            secure=settings.HTTPS,
            httponly=True,
            samesite="Lax",
        )
    return response
