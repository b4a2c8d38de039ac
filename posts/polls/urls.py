from django.urls import path

from . import api, views

pages = [
    path("polls", views.polls, name="polls"),
    path("polls/new", views.propose, name="propose_poll"),
    path("polls/<id:poll_id>", views.workshop, name="poll"),
    path("polls/<id:poll_id>/answer", views.answer, name="answer_poll"),
]

endpoints = [
    path("polls/", api.Polls.as_view(), name="polls"),
    path("polls/<id:poll_id>/", api.PollDetail.as_view(), name="poll_detail"),
    path("polls/<id:poll_id>/answer/", api.PollAnswer.as_view(), name="poll_answer"),
]
