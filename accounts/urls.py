from django.urls import path

from . import api, views
from .appearance import api as appearance_api
from .appearance import views as appearance_views
from .feeds import api as feed_api
from .feeds import views as feed_views
from .follows import api as follow_api
from .follows import views as follow_views
from .invitations import api as invitation_api
from .invitations import views as invitation_views
from .mail import api as mail_api
from .mail import views as mail_views
from .mutes import api as mute_api
from .mutes import views as mute_views
from .social import api as social_api
from .social import views as social_views
from .tokens import api as token_api
from .tokens import views as token_views
from .twofactor import api as two_factor_api
from .twofactor import views as two_factor_views

pages = [
    path("login", token_views.login),
    path("login/code", token_views.second_step),
    path("login/with/<slug:provider>", social_views.start),
    path("login/with/<slug:provider>/callback", social_views.callback),
    path("login/again", social_views.start_again),
    path("login/finish", social_views.finish),
    path("confirm/<str:token>", mail_views.confirm),
    path("reset", mail_views.ask_for_reset),
    path("reset/<str:token>", mail_views.reset),
    path("logout", token_views.logout),
    path("logout/everywhere", token_views.logout_everywhere),
    path("signup", views.signup),
    path("setup/<str:token>", views.setup),
    path("settings", views.edit_profile),
    path("settings/password", views.change_password),
    path("settings/mutes", mute_views.mutes),
    path("settings/mutes/remove", mute_views.unmute),
    path("settings/invitations", invitation_views.invitations),
    path("settings/email/resend", mail_views.resend),
    path("settings/two-factor", two_factor_views.two_factor),
    path("settings/identities/remove", social_views.unlink),
    path("settings/devices", token_views.devices),
    path("settings/feed", feed_views.change_address),
    path("settings/appearance", appearance_views.appearance),
    path("settings/account", views.close_account),
    path("my.css", appearance_views.stylesheet),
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
    path("auth/confirm-email/", mail_api.ConfirmEmail.as_view()),
    path("auth/password-reset/", mail_api.PasswordReset.as_view()),
    path("me/", api.Me.as_view()),
    path("me/confirmation/", mail_api.MyConfirmation.as_view()),
    path("me/two-factor/", two_factor_api.MyTwoFactor.as_view()),
    path("me/identities/", social_api.MyIdentities.as_view()),
    path("me/identities/<str:provider>/", social_api.MyIdentity.as_view()),
    path("me/tokens/", token_api.MyTokens.as_view()),
    path("me/tokens/<str:token_id>/", token_api.MyToken.as_view()),
    path("me/feed-address/", feed_api.MyFeedAddress.as_view()),
    path("me/appearance/", appearance_api.MyAppearance.as_view()),
    path("me/unread/", api.MyUnread.as_view()),
    path("me/password/", api.MyPassword.as_view()),
    path("me/invitations/", invitation_api.MyInvitations.as_view()),
    path("me/mutes/", mute_api.MyMutes.as_view()),
    path("me/mutes/<str:kind>/<path:value>/", mute_api.MyMute.as_view()),
]
