from contextlib import suppress

from django.http import HttpResponse, HttpResponseRedirect

from yolonews.core.errors import NotFound
from yolonews.core.http import number_in
from yolonews.core.http.forms import Form

from ..http.pages import Request, page, window
from ..models import Role
from .models import Invitation


def _number(form: Form, field: str) -> int | None:
    return number_in(form[field].strip()) if form[field].strip() else None


@page("GET", "POST", role=Role.MEMBER)
def invitations(request: Request) -> HttpResponse:
    form, member, issued, mailed = Form(request), request.member, None, None
    if form.submitted:
        with form:
            if form["value"]:
                with suppress(NotFound):  # it was used meanwhile
                    Invitation.objects.revoke(member, form["value"])
                return HttpResponseRedirect(request.path)
            if form["action"] == "mail":
                mailed = Invitation.objects.mail(member, form["addresses"])
            else:
                uses = 1 if (typed := _number(form, "uses")) is None else typed
                issued = Invitation.objects.issue(
                    member, uses, _number(form, "days"), idempotency_key=form.idempotency_key
                )
            form.start_again()
    return form.render(
        "accounts/settings/invitations.html",
        issued=issued,
        mailed=mailed,
        open_ones=Invitation.objects.open_of(member),
        invitees=Invitation.objects.invitees(member, window(request)),
    )
