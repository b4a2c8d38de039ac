from django.urls import path

from . import api, views

pages = [
    path("timeline", views.timeline, name="timeline"),
]

endpoints = [
    path("feed/", api.HomeFeed.as_view(), name="home_feed"),
    path("feed/<id:user_id>/", api.ProfileFeed.as_view(), name="profile_feed"),
]
