from django.urls import path

from . import api, views

pages = [
    path("moderation/posts/<id:post_id>/curate", views.curate, name="curate"),
    path("moderation/comments/<id:comment_id>/official", views.set_official, name="set_official"),
]

endpoints = [
    path("moderation/posts/<id:post_id>/merge/", api.Merge.as_view(), name="merge"),
    path("moderation/posts/<id:post_id>/pin/", api.Pin.as_view(), name="pin"),
    path("moderation/posts/<id:post_id>/slow-mode/", api.SlowMode.as_view(), name="slow_mode"),
    path("moderation/comments/<id:comment_id>/official/", api.Official.as_view(), name="official"),
]
