from django.urls import path

from . import api, views

pages = [path("settings/notifications/remove", views.remove, name="stop_push")]

endpoints = [
    path("site/push-key/", api.SitePushKey.as_view(), name="push_key"),
    path("me/push-subscriptions/", api.MyPushSubscriptions.as_view(), name="push_subscriptions"),
    path(
        "me/push-subscriptions/<slug:subscription_id>/",
        api.MyPushSubscription.as_view(),
        name="push_subscription",
    ),
]
