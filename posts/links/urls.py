from django.urls import path

from . import api, views

pages = [
    path("links/<id:link_id>", views.follow, name="follow_link"),
]

endpoints = [
    path("languages/", api.Languages.as_view(), name="languages"),
    path("languages/<str:code>/", api.LanguageDetail.as_view(), name="language_detail"),
]
