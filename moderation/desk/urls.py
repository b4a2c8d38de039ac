from django.urls import path

from . import views

pages = [
    path("moderation", views.desk, name="desk"),
]
