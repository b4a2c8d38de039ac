from django.urls import path

from . import views

pages = [
    path("img/<str:encoded>/<str:name>", views.proxied, name="image"),
]
