from django.urls import path

from . import api

endpoints = [
    path("link/title/", api.LinkTitle.as_view(), name="link_title"),
    path("link/discussions/", api.LinkDiscussions.as_view(), name="link_discussions"),
]
