from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from accounts.http.pages import Request, go_back, page
from accounts.models import Role
from posts.models import State
from posts.polls.models import Poll
from posts.polls.views import edit_form, save
from yolonews.core.text.validation import checked_reason, clean_choice, validated


@page("POST", role=Role.MODERATOR)
def decide(request: Request, poll_id: int) -> HttpResponse:
    poll = Poll.objects.get(poll_id, request.member)
    form = edit_form(request, poll)
    decision = validated("value", clean_choice, form["value"], _("decision"), ("accept", "refuse"))
    reason, seen = checked_reason(form["reason"]), form["seen"] or request.GET.get("seen", "")
    if decision == "accept" and poll.post.state is State.CANDIDATE:
        seen = save(form, request.member, poll, seen).post.modified_time
    poll = Poll.objects.decide(request.member, poll_id, decision == "accept", reason, seen)
    is_accepted = poll.post.is_published
    messages.success(
        request, _("The poll is published.") if is_accepted else _("The poll is refused.")
    )
    return go_back(request, poll.post.path)
