from django.urls import path

from . import api, views

pages = [
    path("settings/appearance", views.appearance, name="appearance"),
    path("my.css", views.stylesheet, name="my_stylesheet"),
]

endpoints = [
    path("me/appearance/", api.MyAppearance.as_view(), name="my_appearance"),
]
