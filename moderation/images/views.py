from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from accounts.http.pages import Request, go_back, page, window
from accounts.models import Role
from posts.images.models import Image
from yolonews.core.errors import Invalid, NotFound
from yolonews.core.http.forms import Form


@page("GET", "POST", role=Role.MODERATOR)
def images(request: Request) -> HttpResponse:
    form, blocked = Form(request), "blocked" in request.GET
    if form.submitted:
        with form:
            blocking = form["action"] != "unblock"
            try:
                Image.objects.set_blocked(request.member, form["url"], blocking, form["reason"])
            except NotFound:
                raise Invalid.of(url=_("No text here shows an image with that address.")) from None
            messages.success(request, _("Blocked everywhere.") if blocking else _("Unblocked."))
            return go_back(request, request.get_full_path())
    shown = Image.objects.listed(request.member, blocked, window(request))
    return form.render("moderation/images.html", images=shown, blocked=blocked)
