from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _

from yolonews.core import languages
from yolonews.core.clock import DAY
from yolonews.core.errors import NotFound
from yolonews.core.http import local_path
from yolonews.core.http.forms import EditForm
from yolonews.core.languages import catalogs, choosing

from ..http.access import signed_in
from ..http.pages import Request, next_path, page, referrer_of
from ..models import Role
from .models import Preferences, cities


@page("GET", "POST", role=Role.MEMBER)
def preferences(request: Request) -> HttpResponse:
    now = Preferences.objects.of(request.member)
    form = EditForm(
        request,
        language=now.language,
        time_zone=now.time_zone,
        content_languages=now.content_languages,
    )
    if form.submitted:
        with form:
            changes = form.changed(*form.stored)
            if "content_languages" in changes:
                changes["content_languages"] = form.all("content_languages")
            saved = Preferences.objects.update(request.member, **changes)
            request.COOKIES.pop(choosing.COOKIE, None)  # or it would overrule the browser
            choosing.choose(request, request.visit.site.offered_languages, saved.language)
            messages.success(request, _("Saved."))
            response = HttpResponseRedirect(request.path)
            response.delete_cookie(choosing.COOKIE, samesite="Lax")
            return response
    zones = {now.time_zone: now.time_zone} | dict(cities(languages.current().language))
    return form.render("accounts/settings/preferences.html", zones=zones)


@page("GET", "POST")
def set_language(request: Request, code: str) -> HttpResponse:
    """The footer's choice. A visitor's is a link, since a cached page can hold no token for a form."""
    if code not in request.visit.site.offered_languages:
        raise NotFound(_("This site doesn't offer that language."))
    if request.method == "POST":
        Preferences.objects.update(signed_in(request.viewer), language=code)
    came_from = referrer_of(request)._replace(scheme="", netloc="")
    response = HttpResponseRedirect(next_path(request, local_path(came_from.geturl())))
    response.set_cookie(
        choosing.COOKIE, code, 365 * DAY, secure=settings.HTTPS, httponly=True, samesite="Lax"
    )
    return response


@page("GET")
def words(request: Request, code: str) -> HttpResponse:
    if code not in catalogs.available():
        raise NotFound(_("This site doesn't offer that language."))
    response = HttpResponse(catalogs.script(code), "text/javascript; charset=utf-8")
    patch_cache_control(response, public=True, max_age=365 * DAY)  # its query changes with it
    return response
