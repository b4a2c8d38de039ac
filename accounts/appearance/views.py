from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from yolonews.core.http.forms import EditForm
from yolonews.core.text.stylesheets import stylesheet_response

from ..http.pages import Request, page
from ..models import Role
from .models import Appearance


@page("GET", "POST", role=Role.MEMBER)
def appearance(request: Request) -> HttpResponse:
    form = EditForm(request, **vars(Appearance.objects.of(request.member)))
    if form.submitted:
        with form:
            Appearance.objects.update(request.member, **form.changed("theme", "css"))
            messages.success(request, _("Saved."))
            return HttpResponseRedirect(request.path)
    return form.render("accounts/settings/appearance.html", unstyled=True)


@page("GET", role=Role.MEMBER)
def stylesheet(request: Request) -> HttpResponse:
    response = stylesheet_response(Appearance.objects.of(request.member).css, "private")
    response["Vary"] = "Cookie"
    return response
