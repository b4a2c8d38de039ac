from django.urls import path

from . import api, views

pages = [path("moderation/users/<str:name>/account", views.account, name="members_account")]

endpoints = [
    path("moderation/users/<str:name>/address/", api.Address.as_view(), name="members_address"),
    path(
        "moderation/users/<str:name>/two-factor/",
        api.TwoFactor.as_view(),
        name="members_two_factor",
    ),
    path("moderation/users/<str:name>/reset/", api.Reset.as_view(), name="members_reset"),
]
