from django.urls import path

from . import api, views

pages = [
    path("inbox", views.inbox, name="inbox"),
    path("inbox/<id:notification_id>", views.follow, name="notification"),
    path("inbox/read", views.mark_read, name="mark_read"),
    path("settings/notifications", views.notification_settings, name="notification_settings"),
]

endpoints = [
    path("me/notifications/", api.MyNotifications.as_view(), name="notifications"),
    path("me/notifications/read/", api.AllRead.as_view(), name="notifications_read"),
    path(
        "me/notifications/<id:notification_id>/read/",
        api.NotificationReading.as_view(),
        name="notification_reading",
    ),
]
