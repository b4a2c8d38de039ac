from django.urls import path

from .polls import api as poll_api
from .polls import views as poll_views

pages = [
    path("moderation/polls/<id:poll_id>", poll_views.decide),
]

endpoints = [
    path("moderation/polls/<id:poll_id>/accept/", poll_api.AcceptPoll.as_view()),
    path("moderation/polls/<id:poll_id>/refuse/", poll_api.RefusePoll.as_view()),
]
