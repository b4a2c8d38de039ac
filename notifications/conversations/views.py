from dataclasses import replace

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.http.pages import Request, page, window
from accounts.models import Role
from accounts.tokens.tickets import BANNED, holder_of, ticket_for
from accounts.writing import preview
from yolonews.core.http import number_in
from yolonews.core.http.forms import Form
from yolonews.core.http.paths import path_to
from yolonews.core.store.paging import Window, read_what_fits

from . import appeals
from .models import Conversation, PrivateMessage

PAGE_SIZE = 50
APPEAL_TIME = 2 * 3600  # to write one in


@page("GET", role=Role.MEMBER)
def conversations(request: Request) -> HttpResponse:
    found = Conversation.objects.of(request.member, window(request))
    return render(request, "notifications/conversations/list.html", {"conversations": found})


@page("GET", "POST", role=Role.MEMBER)
def start(request: Request) -> HttpResponse:
    form, shown = Form(request, to=request.GET.get("to", "")), None
    to_staff, as_staff = (
        "staff" in request.GET,
        "as_staff" in request.GET and request.member.may_moderate(),
    )
    with form:
        if form.wants_preview:
            shown = preview(form["text"], settings.MAX_COMMENT_LENGTH)
        elif form.submitted:
            conversation = Conversation.objects.start(
                request.member,
                **form.pick("subject", "text", "to"),
                to_staff=to_staff,
                as_staff=as_staff,
                item=request.GET.get("item", ""),
                idempotency_key=form.idempotency_key,
            )
            return HttpResponseRedirect(conversation.path)
    return form.render(
        "notifications/conversations/start.html",
        to_staff=to_staff,
        as_staff=as_staff,
        preview=shown,
    )


@page("GET", "POST", role=Role.MEMBER)
def conversation(request: Request, conversation_id: int) -> HttpResponse:
    found, form, shown = (
        Conversation.objects.get(conversation_id, request.member),
        Form(request),
        None,
    )
    with form:
        if form.wants_preview:
            shown = preview(form["text"], settings.MAX_COMMENT_LENGTH)
        elif form.submitted:
            sent = PrivateMessage.objects.send(
                request.member, found.id, form["text"], idempotency_key=form.idempotency_key
            )
            return HttpResponseRedirect(f"{found.path}#m{sent.id}")
    start = number_in(request.GET.get("cursor"))
    if "cursor" not in request.GET:
        last = PrivateMessage.objects.position_of(found, 0)
        start = min(
            PrivateMessage.objects.position_of(found, number_in(request.GET.get("at"))),
            max(last + 1 - PAGE_SIZE, 0),
        )
    listed = read_what_fits(
        lambda part: PrivateMessage.objects.of(found, part), Window(str(start), PAGE_SIZE)
    )
    if (unread := PrivateMessage.objects.note_shown(request.member, found, listed)) is not None:
        request.visit = replace(request.visit, unread_notifications=unread)
    return form.render(
        "notifications/conversations/conversation.html",
        conversation=found,
        messages=listed,
        earlier=max(start - PAGE_SIZE, 0) if start else None,
        preview=shown,
    )


@page("POST", role=Role.MODERATOR)
def set_closed(request: Request, conversation_id: int) -> HttpResponse:
    closed = request.POST.get("value") != "0"
    Conversation.objects.set_closed(
        request.member, conversation_id, closed, request.GET.get("seen", "")
    )
    messages.success(
        request, _("The conversation is closed.") if closed else _("It is back on the desk.")
    )
    return HttpResponseRedirect(path_to("desk"))


@page("GET", role=Role.MODERATOR)
def with_staff(request: Request) -> HttpResponse:
    closed = "closed" in request.GET
    found = Conversation.objects.with_staff(request.member, closed, window(request))
    return render(
        request, "moderation/conversations.html", {"conversations": found, "closed": closed}
    )


@page("GET", "POST", private=True)
def appeal(request: Request) -> HttpResponse:
    if request.method != "POST":
        return HttpResponseRedirect(path_to("login"))
    form = Form(request)
    banned = holder_of(form["ticket"], BANNED, APPEAL_TIME)
    if "text" in form.values:
        with form:
            appeals.appeal(
                banned, form["text"], number_in(form["conversation_id"]), form.idempotency_key
            )
            form.values["text"] = ""
    return form.render(
        "notifications/conversations/appeal.html",
        cases=appeals.read_cases(banned),
        ticket=ticket_for(banned, BANNED),
    )
