from django.urls import path

from . import api, views

pages = [
    path("search", views.search, name="search"),
]

endpoints = [
    path("search/", api.SearchResults.as_view(), name="search_results"),
]
