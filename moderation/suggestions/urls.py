from django.urls import path

from . import api, views

pages = [path("suggest/<id:post_id>", views.suggest, name="suggest")]

endpoints = [path("posts/<id:post_id>/suggestions/", api.Suggestions.as_view(), name="suggestions")]
