from django.urls import path

from . import api, views

pages = [
    path("moderation/domains", views.domains, name="banned_domains"),
]

endpoints = [
    path("moderation/domains/", api.BannedDomains.as_view(), name="banned_domains"),
    path("moderation/domains/<str:domain>/", api.DomainBan.as_view(), name="domain_ban"),
]
