from django.urls import path

from . import api, views

pages = [
    path("modlog", views.log, name="moderation_log"),
]

endpoints = [
    path("moderation/log/", api.Log.as_view(), name="log"),
]
