from django.urls import path

from . import api, views

pages = [
    path("moderation/site/federation", views.site_settings, name="site_federation"),
    path("moderation/hosts", views.hosts, name="hosts"),
    path("moderation/hosts/list", views.block_list, name="block_list"),
]

endpoints = [
    path("moderation/hosts/", api.Hosts.as_view(), name="hosts"),
    path("moderation/hosts/<str:host>/", api.HostDetail.as_view(), name="host"),
]
