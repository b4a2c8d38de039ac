from django.urls import path

from . import api, views

pages = [
    path("stats", views.stats, name="stats"),
]

endpoints = [
    path("stats/", api.Stats.as_view(), name="stats"),
]
