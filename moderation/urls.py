from django.urls import path

from .desk import views as desk_views
from .polls import api as poll_api
from .polls import views as poll_views
from .review import api as review_api
from .review import views as review_views

pages = [
    path("moderation", desk_views.desk),
    path("moderation/news/<id:news_id>/vote", review_views.vote),
    path("moderation/news/<id:news_id>/urgent", review_views.set_urgent),
    path("moderation/news/<id:news_id>/decide", review_views.decide),
    path("moderation/polls/<id:poll_id>", poll_views.decide),
]

endpoints = [
    path("moderation/news/", review_api.Candidates.as_view()),
    path("moderation/news/<id:news_id>/vote/", review_api.ReviewVote.as_view()),
    path("moderation/news/<id:news_id>/urgent/", review_api.Urgency.as_view()),
    path("moderation/news/<id:news_id>/accept/", review_api.AcceptArticle.as_view()),
    path("moderation/news/<id:news_id>/refuse/", review_api.RefuseArticle.as_view()),
    path("moderation/news/<id:news_id>/rewrite/", review_api.SendArticleBack.as_view()),
    path("moderation/polls/<id:poll_id>/accept/", poll_api.AcceptPoll.as_view()),
    path("moderation/polls/<id:poll_id>/refuse/", poll_api.RefusePoll.as_view()),
]
