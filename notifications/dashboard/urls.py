from django.urls import path

from . import api, views

pages = [
    path("dashboard", views.dashboard, name="dashboard"),
    path("dashboard/read", views.mark_all_read, name="mark_all_read"),
]

endpoints = [
    path("posts/<id:post_id>/read/", api.PostReading.as_view(), name="post_reading"),
    path("me/unread/", api.MyUnread.as_view(), name="my_unread"),
    path("me/dashboard/", api.MyDashboard.as_view(), name="my_dashboard"),
]
