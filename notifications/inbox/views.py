from contextlib import suppress
from dataclasses import replace
from math import ceil
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.http.pages import Request, go_back, page, window
from accounts.models import MAIL_TOPICS, Role
from accounts.preferences.models import Preferences
from yolonews.core import clock
from yolonews.core.errors import NotFound
from yolonews.core.http import number_in
from yolonews.core.http.forms import EditForm
from yolonews.core.http.paths import path_to

from ..mail_drafts.models import MailDraft
from ..models import Inbox
from ..webpush.models import Subscription
from .models import Notification


@page("GET", role=Role.MEMBER)
def inbox(request: Request) -> HttpResponse:
    found = Notification.objects.of(request.member, window(request), "unread" in request.GET)
    request.visit = replace(
        request.visit, unread_notifications=Inbox.objects.unread_count(request.member)
    )
    drafts = MailDraft.objects.of(request.member)
    context = {"notifications": found, "drafts": drafts, "seen": ceil(clock.now())}
    return render(request, "notifications/inbox/inbox.html", context)


@page("GET", role=Role.MEMBER)
def follow(request: Request, notification_id: int) -> HttpResponse:
    """For one whose page would not mark it by itself. A thread or conversation marks what it shows."""
    found = Notification.objects.fetch(request.member, notification_id)
    if found and not found.item:
        Inbox.objects.mark_read(request.member, found.id)
    return HttpResponseRedirect(found.path if found else path_to("inbox"))


@page("POST", role=Role.MEMBER)
def mark_read(request: Request) -> HttpResponse:
    if "value" in request.POST:
        with suppress(NotFound):  # it has gone meanwhile
            Inbox.objects.mark_read(request.member, number_in(request.POST["value"]) or -1)
    else:
        Inbox.objects.mark_all_read(request.member, number_in(request.GET.get("seen")) or None)
    return go_back(request, path_to("inbox"))


@page("GET", "POST", role=Role.MEMBER)
def notification_settings(request: Request) -> HttpResponse:
    member = request.member
    form = EditForm(
        request,
        mail=[topic for topic in member.mail if member.is_staff or topic != "desk"],
        digest=member.digest,
        messages_from=member.messages_from,
    )
    if form.submitted:
        with form:
            topics = (topic for topic in MAIL_TOPICS if member.is_staff or topic != "desk")
            mail: dict[str, Any] = {f"mail_{topic}": topic in form.all("mail") for topic in topics}
            Preferences.objects.update(
                member,
                **form.changed("digest", "messages_from"),
                **mail,
                mail_bounced=not form["retry"],
            )
            messages.success(request, _("Saved."))
            return HttpResponseRedirect(request.path)
    return form.render(
        "notifications/inbox/settings.html", subscriptions=Subscription.objects.of(member)
    )
