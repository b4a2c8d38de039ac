from django.urls import path

from . import api, views

pages = [
    path("img/<str:encoded>/<str:name>", views.proxied, name="image"),
    path("img/retry", views.retry, name="retry_image"),
]

endpoints = [
    path("images/retry/", api.RetryImage.as_view(), name="retry_image"),
]
