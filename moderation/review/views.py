from django.conf import settings
from django.http import HttpResponse

from accounts.http.pages import Request, go_back, page
from accounts.models import Role
from posts.newsroom.models import Article
from posts.newsroom.views import minding_locks, seen_in
from yolonews.core.http.paths import path_to

from .models import Review


def _back_to(request: Request, article: Article) -> HttpResponse:
    """These buttons are in the form of the decision, whose reason is not to be lost."""
    reason = request.POST.get("reason", "")[: settings.MAX_REASON_LENGTH]
    return go_back(
        request, path_to("article", article.id, **({"reason": reason} if reason else {}))
    )


@page("POST", role=Role.MODERATOR)
def vote(request: Request, news_id: int) -> HttpResponse:
    value = request.POST.get("value", "")
    return _back_to(request, Review.objects.vote(request.member, news_id, value))


@page("POST", role=Role.MODERATOR)
def set_urgent(request: Request, news_id: int) -> HttpResponse:
    urgent = request.POST.get("value") != "0"
    return _back_to(request, Review.objects.set_urgent(request.member, news_id, urgent))


@page("POST", role=Role.MODERATOR)
def decide(request: Request, news_id: int) -> HttpResponse:
    decision, reason = request.POST.get("value", ""), request.POST.get("reason", "")
    return minding_locks(
        request,
        lambda force: Review.objects.decide(
            request.member, news_id, decision, reason, force, seen_in(request)
        ),
    )
