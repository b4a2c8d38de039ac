from django.urls import path

from . import api, views

pages = [
    path("login/with/<slug:provider>", views.start, name="login_with"),
    path("login/with/<slug:provider>/callback", views.callback, name="login_callback"),
    path("login/again", views.start_again, name="login_again"),
    path("login/finish", views.finish, name="login_finish"),
    path("settings/identities/remove", views.unlink, name="unlink_identity"),
]

endpoints = [
    path("me/identities/", api.MyIdentities.as_view(), name="my_identities"),
    path("me/identities/<str:provider>/", api.MyIdentity.as_view(), name="my_identity"),
]
