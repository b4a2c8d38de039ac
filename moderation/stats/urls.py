from django.urls import path

from . import api, views

pages = [
    path("stats", views.stats, name="stats"),
    path("in/<slug:name>/stats", views.of_section, name="section_stats"),
]

endpoints = [
    path("stats/", api.Stats.as_view(), name="stats"),
    path("sections/<slug:name>/stats/", api.SectionStats.as_view(), name="section_stats"),
]
