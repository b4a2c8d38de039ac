from django.urls import path

from . import api, views

pages = [
    path("settings/invitations", views.invitations, name="invitations"),
]

endpoints = [
    path("me/invitations/", api.MyInvitations.as_view(), name="my_invitations"),
    path("me/invitations/open/", api.OpenInvitations.as_view(), name="open_invitations"),
    path(
        "me/invitations/open/<slug:invitation_id>/",
        api.InvitationDetail.as_view(),
        name="invitation",
    ),
    path("me/invitations/mail/", api.InvitationMail.as_view(), name="invitation_mail"),
]
