from django.urls import path

from . import api, views

pages = [
    path("moderation/news/<id:news_id>/vote", views.vote, name="vote_on_article"),
    path("moderation/news/<id:news_id>/urgent", views.set_urgent, name="set_urgent"),
    path("moderation/news/<id:news_id>/decide", views.decide, name="decide_article"),
]

endpoints = [
    path("moderation/news/", api.Candidates.as_view(), name="candidates"),
    path("moderation/news/<id:news_id>/vote/", api.ReviewVote.as_view(), name="review_vote"),
    path("moderation/news/<id:news_id>/urgent/", api.Urgency.as_view(), name="urgency"),
    path(
        "moderation/news/<id:news_id>/accept/", api.AcceptArticle.as_view(), name="accept_article"
    ),
    path(
        "moderation/news/<id:news_id>/refuse/", api.RefuseArticle.as_view(), name="refuse_article"
    ),
    path(
        "moderation/news/<id:news_id>/rewrite/",
        api.SendArticleBack.as_view(),
        name="send_article_back",
    ),
]
