from django.urls import path

from . import api, views

pages = [path("moderation/site/redirects", views.redirects, name="redirects")]

endpoints = [
    path("site/redirects/", api.Redirects.as_view(), name="redirects"),
    path("site/redirects/<slug:redirect_id>/", api.RedirectDetail.as_view(), name="redirect"),
]
