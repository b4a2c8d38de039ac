from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import Role
from posts.newsroom.models import Article
from posts.newsroom.serializers import ArticleSerializer, Forcing
from yolonews.core.api.serializers import Serializer
from yolonews.core.store.paging import Page

from ..serializers import OptionalReason
from .models import Decision, Review


class ReviewBallot(Serializer):
    value = serializers.IntegerField(min_value=-1, max_value=1, help_text="1 or -1.")


class Verdict(OptionalReason, Forcing):
    pass


class Candidates(Endpoint):
    @operation(
        "List the articles to review, urgent ones first",
        lists=ArticleSerializer,
        role=Role.MODERATOR,
    )
    def get(self) -> Page[Article]:
        return Review.objects.candidates(self.member, self.window)


class ReviewVote(Endpoint):
    @operation(
        "Vote for or against an article",
        body=ReviewBallot,
        returns=ArticleSerializer,
        role=Role.MODERATOR,
    )
    def put(self, news_id: int) -> Article:
        return Review.objects.vote(self.member, news_id, self.body["value"])


class Urgency(Endpoint):
    @operation("Mark an article as urgent", returns=ArticleSerializer, role=Role.MODERATOR)
    def put(self, news_id: int) -> Article:
        return Review.objects.set_urgent(self.member, news_id, True)

    @operation("Mark an article as not urgent", role=Role.MODERATOR)
    def delete(self, news_id: int) -> None:
        Review.objects.set_urgent(self.member, news_id, False)


class AcceptArticle(Endpoint):
    decision = Decision.ACCEPT

    @operation("Decide on an article", body=Verdict, returns=ArticleSerializer, role=Role.MODERATOR)
    def post(self, news_id: int) -> Article:
        return Review.objects.decide(self.member, news_id, self.decision, **self.body)


class RefuseArticle(AcceptArticle):
    decision = Decision.REFUSE


class SendArticleBack(AcceptArticle):
    decision = Decision.REWRITE
