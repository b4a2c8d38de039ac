from django.urls import path

from . import api, views

pages = [
    path("pages/<slug:slug>", views.show, name="page"),
    path("moderation/site/pages", views.index, name="site_pages"),
    path("moderation/site/pages/<slug:slug>", views.edit, name="edit_page"),
    path("moderation/site/pages/<slug:slug>/history", views.history, name="page_history"),
]

endpoints = [
    path("site/pages/", api.Pages.as_view(), name="pages"),
    path("site/pages/<slug:slug>/", api.PageDetail.as_view(), name="page"),
    path("site/pages/<slug:slug>/history/", api.PageHistory.as_view(), name="page_history"),
    path("site/privacy-draft/", api.Privacy.as_view(), name="privacy_draft"),
]
