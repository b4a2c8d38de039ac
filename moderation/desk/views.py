from django.http import HttpResponse
from django.shortcuts import render

from accounts.http.pages import Request, page, window
from accounts.models import SectionRole
from notifications.conversations.models import Conversation
from posts.polls.models import Poll
from posts.sections.models import Section
from yolonews.core.store.paging import Window

from ..reports.models import Case
from ..review.models import Review
from .models import Desk

CASES_SHOWN = 10


@page("GET", role=SectionRole.MODERATOR)
def desk(request: Request) -> HttpResponse:
    member, few = request.member, Window(limit=CASES_SHOWN)
    sections = Section.objects.directory(request.visit.versions).sections
    context: dict[str, object] = {
        "cases": Case.objects.open(member, few),
        "others": Desk.objects.of(member).others,
        "sections": [section for section in sections if section.id in member.moderated_ids],
    }
    if member.is_staff:
        context |= {
            "candidates": Review.objects.candidates(member, window(request)),
            "conversations": Conversation.objects.waiting(member, few),
            "polls": Poll.objects.proposed(member),
        }
    return render(request, "moderation/desk.html", context)
