from dataclasses import replace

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
                return form.render(TEMPLATE, recovery_codes=codes)
            confirm_owner(request.visit, form["password"])
            TwoFactor.objects.disable(user, form["code"])
            messages.success(request, _("Two-factor sign-in is off."))
            return HttpResponseRedirect(path_to("change_password"))
    offered = TwoFactor(user.username, request.visit.site.name)
    if SECRET.fullmatch(form["secret"]):  # their app has it already
        offered = replace(offered, secret=form["secret"])
    return form.render(
        TEMPLATE, offered=offered, codes_left=TwoFactor.objects.recovery_codes_left(user)
    )
