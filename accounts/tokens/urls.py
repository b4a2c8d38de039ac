from django.urls import path

from . import api, views

pages = [
    path("login", views.login, name="login"),
    path("login/code", views.second_step, name="login_code"),
    path("logout", views.logout, name="logout"),
    path("logout/everywhere", views.logout_everywhere, name="logout_everywhere"),
    path("settings/devices", views.devices, name="devices"),
    path("login/banned", views.while_banned, name="while_banned"),
]

endpoints = [
    path("auth/login/", api.Login.as_view(), name="login"),
    path("auth/logout/", api.Logout.as_view(), name="logout"),
    path("auth/logout-everywhere/", api.LogoutEverywhere.as_view(), name="logout_everywhere"),
    path("me/tokens/", api.MyTokens.as_view(), name="my_tokens"),
    path("me/tokens/<str:token_id>/", api.MyToken.as_view(), name="my_token"),
    path("auth/banned/", api.WhileBanned.as_view(), name="while_banned"),
]
