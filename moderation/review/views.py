from django.http import HttpResponse

from accounts.http.pages import Request, go_back, page
from accounts.models import Role
from posts.newsroom.views import minding_locks

from .models import Review


@page("POST", role=Role.MODERATOR)
def vote(request: Request, news_id: int) -> HttpResponse:
    return go_back(
        request, Review.objects.vote(request.member, news_id, request.POST.get("value", "")).path
    )


@page("POST", role=Role.MODERATOR)
def set_urgent(request: Request, news_id: int) -> HttpResponse:
    return go_back(
        request,
        Review.objects.set_urgent(request.member, news_id, request.POST.get("value") != "0").path,
    )


@page("POST", role=Role.MODERATOR)
def decide(request: Request, news_id: int) -> HttpResponse:
    decision, reason = request.POST.get("value", ""), request.POST.get("reason", "")
    return minding_locks(
        request,
        lambda force: Review.objects.decide(request.member, news_id, decision, reason, force),
    )
