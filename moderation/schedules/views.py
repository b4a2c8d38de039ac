from contextlib import suppress

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from accounts.http.pages import Request, page
from accounts.models import Role
from posts.sections.models import Section
from yolonews.core.errors import NotFound
from yolonews.core.http import number_in
from yolonews.core.http.forms import Form

from .models import Schedule


@page("GET", "POST", role=Role.MODERATOR)
def schedules(request: Request) -> HttpResponse:
    form, member = Form(request, repeat="monthly"), request.member
    if form.submitted:
        with form:
            if form["value"] and not form["confirmed"]:
                ending = Schedule.objects.get(member, number_in(form["value"]))
                question = _("End “%(title)s”?") % {"title": ending.title}
                return form.ask_first(
                    question, [_("The posts that it has made stay.")], _("End it"), request.path
                )
            if form["value"]:
                with suppress(NotFound):
                    Schedule.objects.remove(member, number_in(form["value"]))
            else:
                start = form.moment("starts_at", True, settings.DEFAULT_TIME_ZONE)
                assert start
                Schedule.objects.add(
                    member,
                    **form.pick("title", "repeat", "text", "tags", "section"),
                    starts_at=start,
                    pinned=bool(form["pinned"]),
                    idempotency_key=form.idempotency_key,
                )
            messages.success(request, _("Saved."))
            return HttpResponseRedirect(request.path)
    return form.render(
        "moderation/schedules.html",
        schedules=Schedule.objects.of(member),
        sections=[s for s in Section.objects.directory().sections if s.takes_posts_from(member)],
    )
