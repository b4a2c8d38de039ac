from django.urls import path

from . import api, views

pages = [
    path("settings/feed", views.change_address, name="feed_address"),
]

endpoints = [
    path("me/feed-address/", api.MyFeedAddress.as_view(), name="my_feed_address"),
]
