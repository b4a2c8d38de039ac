from django.contrib import messages
from django.http import HttpResponse

from accounts.entrances.pages import Request, go_back, page
from accounts.models import Role
from posts.polls.models import Poll


@page("POST", role=Role.MODERATOR)
def decide(request: Request, poll_id: int) -> HttpResponse:
    accept = request.POST.get("value") == "accept"
    poll = Poll.objects.decide(request.member, poll_id, accept, request.POST.get("reason", ""))
    messages.success(request, f"The poll is {poll.post.state}.")
    return go_back(request, poll.post.path)
