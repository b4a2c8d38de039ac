from django.urls import path

from . import api, views

pages = [
    path("settings/two-factor", views.two_factor, name="two_factor"),
]

endpoints = [
    path("me/two-factor/", api.MyTwoFactor.as_view(), name="my_two_factor"),
]
