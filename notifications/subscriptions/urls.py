from django.urls import path

from . import api, views

pages = [path("posts/<id:post_id>/-/subscribe", views.subscribe, name="subscribe")]

endpoints = [
    path(
        "posts/<id:post_id>/subscription/", api.PostSubscription.as_view(), name="post_subscription"
    ),
]
