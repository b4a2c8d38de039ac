from django.urls import path

from . import api, views
from .follows import api as follow_api
from .follows import views as follow_views
from .invitations import api as invitation_api
from .invitations import views as invitation_views
from .mutes import api as mute_api
from .mutes import views as mute_views
from .tokens import api as token_api
from .tokens import views as token_views

pages = [
    path("login", token_views.login),
    path("logout", token_views.logout),
    path("logout/everywhere", token_views.logout_everywhere),
    path("signup", views.signup),
    path("setup/<str:token>", views.setup),
    path("settings", views.edit_profile),
    path("settings/password", views.change_password),
    path("settings/mutes", mute_views.mutes),
    path("settings/mutes/remove", mute_views.unmute),
    path("settings/invitations", invitation_views.invitations),
    path("avatars/<slug:name>.svg", views.avatar),
    path("users/<str:name>/role", views.set_role),
    path("users/<str:name>/follow", follow_views.follow),
]

endpoints = [
    path("users/", api.Users.as_view()),
    path("users/<str:name>/", api.UserDetail.as_view()),
    path("users/<str:name>/role/", api.UserRole.as_view()),
    path("users/<str:name>/follow/", follow_api.UserFollow.as_view()),
    path("users/<str:name>/followers/", follow_api.Followers.as_view()),
    path("users/<str:name>/following/", follow_api.Following.as_view()),
    path("auth/login/", token_api.Login.as_view()),
    path("auth/logout/", token_api.Logout.as_view()),
    path("auth/logout-everywhere/", token_api.LogoutEverywhere.as_view()),
    path("me/", api.Me.as_view()),
    path("me/unread/", api.MyUnread.as_view()),
    path("me/password/", api.MyPassword.as_view()),
    path("me/invitations/", invitation_api.MyInvitations.as_view()),
    path("me/mutes/", mute_api.MyMutes.as_view()),
    path("me/mutes/<str:kind>/<path:value>/", mute_api.MyMute.as_view()),
]
