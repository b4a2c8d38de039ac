from django.urls import path

from . import api, views

pages = [
    path("settings/federation", views.reach, name="my_federation"),
    path("users/<str:name>/original", views.remote_profile, name="remote_profile"),
]

endpoints = [path("me/federation/", api.MyReach.as_view(), name="my_federation")]
