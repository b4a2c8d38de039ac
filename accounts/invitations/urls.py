from django.urls import path

from . import api, views

pages = [
    path("settings/invitations", views.invitations, name="invitations"),
]

endpoints = [
    path("me/invitations/", api.MyInvitations.as_view(), name="my_invitations"),
]
