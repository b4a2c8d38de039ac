from django.urls import path

from . import api, views

pages = [
    path("settings/mutes", views.mutes, name="mutes"),
    path("settings/mutes/remove", views.unmute, name="unmute"),
]

endpoints = [
    path("me/mutes/", api.MyMutes.as_view(), name="my_mutes"),
    path("me/mutes/<str:kind>/<path:value>/", api.MyMute.as_view(), name="my_mute"),
]
