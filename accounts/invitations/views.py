from django.http import HttpResponse

from yolonews.core.http.forms import Form

from ..http.pages import Request, page, window
from ..models import Role
from .models import Invitation


@page("GET", "POST", role=Role.MEMBER)
def invitations(request: Request) -> HttpResponse:
    form, issued = Form(request), None
    if form.submitted:
        with form:
            issued = Invitation.objects.issue(request.member, idempotency_key=form.idempotency_key)
            form.start_again()
    invitees = Invitation.objects.invitees(request.member, window(request))
    return form.render("accounts/settings/invitations.html", issued=issued, invitees=invitees)
