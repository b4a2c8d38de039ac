from django.http import HttpResponse
from django.shortcuts import render

from accounts.entrances.pages import Request, page, window
from accounts.models import Role
from posts.polls.models import Poll

from ..review.models import Review


@page("GET", role=Role.MODERATOR)
def desk(request: Request) -> HttpResponse:
    context = {
        "candidates": Review.objects.candidates(request.member, window(request)),
        "polls": Poll.objects.proposed(request.member),
    }
    return render(request, "moderation/desk.html", context)
