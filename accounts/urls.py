from django.urls import path

from . import api, views

pages = [
    path("signup", views.signup, name="signup"),
    path("setup/<str:token>", views.setup, name="setup"),
    path("settings", views.edit_profile, name="settings"),
    path("settings/password", views.change_password, name="change_password"),
    path("settings/account", views.close_account, name="close_account"),
    path("avatars/<str:name>.svg", views.avatar, name="avatar"),
    path("users/<str:name>/role", views.set_role, name="set_role"),
    path("settings/export", views.export, name="export"),
]

endpoints = [
    path("users/", api.Users.as_view(), name="users"),
    path("users/<str:name>/", api.UserDetail.as_view(), name="user_detail"),
    path("users/<str:name>/role/", api.UserRole.as_view(), name="user_role"),
    path("me/", api.Me.as_view(), name="me"),
    path("me/export/", api.MyExport.as_view(), name="my_export"),
    path("me/password/", api.MyPassword.as_view(), name="my_password"),
    path("usernames/", api.UserNames.as_view(), name="user_names"),
]
