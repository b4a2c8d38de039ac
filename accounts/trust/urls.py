from django.urls import path

from . import api

endpoints = [
    path("auth/challenge/", api.NewChallenge.as_view(), name="challenge"),
    path("me/standing/", api.MyStanding.as_view(), name="my_standing"),
    path("site/filters/", api.SiteFilters.as_view(), name="filters"),
]
