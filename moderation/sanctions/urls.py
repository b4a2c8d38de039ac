from django.urls import path

from . import api, views

pages = [
    path("moderation/users", views.people, name="people"),
    path("moderation/users/<str:name>", views.dossier, name="dossier"),
]

endpoints = [
    path("moderation/users/", api.SanctionedUsers.as_view(), name="sanctioned_users"),
    path("moderation/users/<str:name>/", api.UserDossier.as_view(), name="user_dossier"),
    path("moderation/users/<str:name>/history/", api.UserHistory.as_view(), name="user_history"),
    path("moderation/users/<str:name>/notes/", api.UserNotes.as_view(), name="user_notes"),
    path("moderation/users/<str:name>/block/", api.Block.as_view(), name="block"),
    path("moderation/users/<str:name>/plonk/", api.Plonk.as_view(), name="plonk"),
    path("moderation/users/<str:name>/ban/", api.Ban.as_view(), name="ban"),
    path(
        "moderation/users/<str:name>/clear-profile/",
        api.ProfileClearing.as_view(),
        name="profile_clearing",
    ),
    path("moderation/users/<str:name>/purge/", api.Purge.as_view(), name="purge"),
]
