from django.urls import path

from . import views

pages = [
    path("users/<str:name>", views.posts, name="user"),
    path("users/<str:name>/comments", views.comments, name="user_comments"),
    path("users/<str:name>/followers", views.followers, name="followers"),
    path("users/<str:name>/following", views.following, name="following"),
]
