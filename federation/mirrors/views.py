from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from accounts.http.pages import Request, page
from accounts.models import Role
from posts.sections.models import Section
from yolonews.core.http.forms import EditForm

from ..actors.models import Actor
from ..protocol.addresses import own_host


@page("GET", "POST", role=Role.ADMIN)
def section_settings(request: Request, name: str) -> HttpResponse:
    section = Section.objects.named(name, request.member)
    switches = {"federated": "1" * section.federated, "remote_votes": "1" * section.remote_votes}
    form = EditForm(request, mirror_of=section.mirror_of, **switches)
    if form.submitted:
        with form:
            Section.objects.update(request.member, section, **form.changed("mirror_of", *switches))
            messages.success(request, _("Saved."))
            return HttpResponseRedirect(request.path)
    followers = Actor.objects.count_followers(Actor.objects.get("section", section.id))
    return form.render(
        "federation/section.html", section=section, host=own_host(), followers=followers
    )
