from django.urls import path

from . import api, views

pages = [
    path("moderation/queue", views.queue, name="queue"),
    path("moderation/<content:kind>s/<id:item_id>/approve", views.approve, name="approve"),
]

endpoints = [
    path("moderation/queue/", api.Queue.as_view(), name="queue"),
    path(
        "moderation/<content:kind>s/<id:item_id>/approve/", api.Approval.as_view(), name="approve"
    ),
]
