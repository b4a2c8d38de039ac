from django.urls import path

from . import api, views

pages = [
    path("users/<str:name>/follow", views.follow, name="follow"),
]

endpoints = [
    path("users/<str:name>/follow/", api.UserFollow.as_view(), name="user_follow"),
    path("users/<str:name>/followers/", api.Followers.as_view(), name="followers"),
    path("users/<str:name>/following/", api.Following.as_view(), name="following"),
]
