from django.urls import path

from . import api, views

pages = [
    path("moderation/queue/undo-votes", views.undo_votes, name="undo_votes"),
    path("moderation/users/<str:username>/vouch", views.vouch, name="vouch"),
    path("moderation/users/<str:username>/may-invite", views.let_invite, name="let_invite"),
    path("moderation/users/<str:username>/bot", views.mark_as_bot, name="mark_as_bot"),
    path("moderation/users/<str:username>/invitations", views.invitations, name="invitation_tree"),
]

endpoints = [
    path("moderation/rings/", api.Rings.as_view(), name="rings"),
    path("moderation/users/<str:username>/vouch/", api.Vouching.as_view(), name="vouch"),
    path(
        "moderation/users/<str:username>/may-invite/",
        api.InvitingRight.as_view(),
        name="may_invite",
    ),
    path("moderation/users/<str:username>/bot/", api.Bot.as_view(), name="bot"),
    path(
        "moderation/users/<str:username>/invitations/",
        api.InvitationTree.as_view(),
        name="invitation_tree",
    ),
]
