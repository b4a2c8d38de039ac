from django.contrib import messages
from django.http import HttpResponse

from accounts.http.pages import Request, go_back, page
from accounts.models import Role
from posts.polls.models import Poll
from yolonews.core.text.validation import clean_choice, validated


@page("POST", role=Role.MODERATOR)
def decide(request: Request, poll_id: int) -> HttpResponse:
    decision = request.POST.get("value", "")
    accept = (
        validated("value", clean_choice, decision, "decision", ("accept", "refuse")) == "accept"
    )
    poll = Poll.objects.decide(request.member, poll_id, accept, request.POST.get("reason", ""))
    messages.success(request, f"The poll is {poll.post.state}.")
    return go_back(request, poll.post.path)
