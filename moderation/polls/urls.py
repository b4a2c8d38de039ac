from django.urls import path

from . import api, views

pages = [
    path("moderation/polls/<id:poll_id>", views.decide, name="decide_poll"),
]

endpoints = [
    path("moderation/polls/<id:poll_id>/accept/", api.AcceptPoll.as_view(), name="accept_poll"),
    path("moderation/polls/<id:poll_id>/refuse/", api.RefusePoll.as_view(), name="refuse_poll"),
]
