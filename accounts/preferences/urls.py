from django.urls import path

from . import api, views

pages = [
    path("settings/language", views.preferences, name="preferences"),
    path("language/<slug:code>", views.set_language, name="set_language"),
    path("language/<slug:code>/words.js", views.words, name="words"),
]

endpoints = [
    path("me/preferences/", api.MyPreferences.as_view(), name="my_preferences"),
]
