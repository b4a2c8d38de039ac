from django.http import HttpResponse
from django.shortcuts import render

from accounts.http.pages import Request, page, window
from accounts.models import Role
from notifications.conversations.models import Conversation
from posts.polls.models import Poll
from yolonews.core.store.paging import Window

from ..reports.models import Case
from ..review.models import Review
from .models import Desk

CASES_SHOWN = 10


@page("GET", role=Role.MODERATOR)
def desk(request: Request) -> HttpResponse:
    context = {
        "cases": Case.objects.open(request.member, Window(limit=CASES_SHOWN)),
        "candidates": Review.objects.candidates(request.member, window(request)),
        "conversations": Conversation.objects.waiting(request.member, Window(limit=CASES_SHOWN)),
        "others": Desk.objects.of(request.member).others,
        "polls": Poll.objects.proposed(request.member),
    }
    return render(request, "moderation/desk.html", context)
