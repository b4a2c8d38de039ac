from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from accounts.http.pages import Request, go_back, page
from accounts.models import Role
from posts.polls.models import Poll
from posts.polls.views import typed_poll
from yolonews.core.http.forms import Form
from yolonews.core.text.validation import checked_reason, clean_choice, validated


@page("POST", role=Role.MODERATOR)
def decide(request: Request, poll_id: int) -> HttpResponse:
    form = Form(request)
    decision = validated("value", clean_choice, form["value"], _("decision"), ("accept", "refuse"))
    reason, seen = checked_reason(form["reason"]), form["seen"] or request.GET.get("seen", "")
    if decision == "accept" and _is_corrected(form, Poll.objects.get(poll_id, request.member)):
        corrected = Poll.objects.edit(request.member, poll_id, **typed_poll(form), seen=seen)
        seen = corrected.post.modified_time
    poll = Poll.objects.decide(request.member, poll_id, decision == "accept", reason, seen)
    is_accepted = poll.post.is_published
    messages.success(
        request, _("The poll is published.") if is_accepted else _("The poll is refused.")
    )
    return go_back(request, poll.post.path)


def _is_corrected(form: Form, poll: Poll) -> bool:
    stored = {"title": poll.post.title, "answers": [answer.text for answer in poll.answers]}
    return "answers" in form.values and not poll.post.is_published and typed_poll(form) != stored
