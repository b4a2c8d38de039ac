from django.urls import path

from . import api, views

pages = [
    path("posts/<id:post_id>/-/vote", views.vote_on_post, name="vote_on_post"),
    path("comments/<id:comment_id>/vote", views.vote_on_comment, name="vote_on_comment"),
]

endpoints = [
    path("posts/<id:post_id>/vote/", api.PostVote.as_view(), name="post_vote"),
    path("comments/<id:comment_id>/vote/", api.CommentVote.as_view(), name="comment_vote"),
]
