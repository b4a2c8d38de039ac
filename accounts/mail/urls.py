from django.urls import path

from . import api, views

pages = [
    path("confirm/<str:token>", views.confirm, name="confirm_email"),
    path("reset", views.ask_for_reset, name="forgot_password"),
    path("reset/<str:token>", views.reset, name="reset_password"),
    path("settings/email/resend", views.resend, name="resend_confirmation"),
]

endpoints = [
    path("auth/confirm-email/", api.ConfirmEmail.as_view(), name="confirm_email"),
    path("auth/password-reset/", api.PasswordReset.as_view(), name="password_reset"),
    path("me/confirmation/", api.MyConfirmation.as_view(), name="my_confirmation"),
]
