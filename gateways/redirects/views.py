from contextlib import suppress

from django.contrib import messages
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponsePermanentRedirect,
    HttpResponseRedirect,
)
from django.urls import is_valid_path
from django.utils.translation import gettext as _

from accounts.http.detours import detour
from accounts.http.error_pages import refusal_response
from accounts.http.pages import Request, page, window
from accounts.models import Role
from accounts.tokens.models import Visit
from yolonews.core.errors import NotFound
from yolonews.core.http.forms import Form
from yolonews.core.http.paths import path_to
from yolonews.core.store.paging import page_of_list

from .models import Redirect


@detour
def follow_old_address(request: HttpRequest, visit: Visit) -> HttpResponse | None:
    site, viewer, path = visit.site, visit.user, request.path
    if not site.old_starts or (
        site.old_starts != "*" and f"/{path.split('/')[1].lower()}/" not in site.old_starts
    ):
        return None
    if site.is_for_members and not (
        viewer and not viewer.application
    ):  # whether or not it leads anywhere
        return (
            None
            if is_valid_path(path)
            else HttpResponseRedirect(path_to("login", next=request.get_full_path()))
        )
    try:
        target = Redirect.objects.target_of(
            path, request.META.get("QUERY_STRING", ""), viewer, site.version
        )
    except NotFound as nothing:
        request.visit = visit  # type: ignore[attr-defined]
        return refusal_response(request, nothing)
    return HttpResponsePermanentRedirect(target) if target and target != path else None


@page("GET", "POST", role=Role.ADMIN)
def redirects(request: Request) -> HttpResponse:
    form = Form(request)
    if form.submitted:
        with form:
            if form["value"] and not form["confirmed"]:
                return form.ask_first(
                    _("Remove this redirect?"),
                    [_("Links to its old address will lead nowhere.")],
                    _("Remove"),
                    request.path,
                )
            if form["value"]:
                with suppress(NotFound):
                    Redirect.objects.remove(request.member, form["value"])
            else:
                Redirect.objects.add(request.member, form["path"], form["to"])
            messages.success(request, _("Saved."))
            return HttpResponseRedirect(request.path)
    listed = page_of_list(Redirect.objects.of(request.member), window(request))
    return form.render("gateways/redirects.html", redirects=listed)
