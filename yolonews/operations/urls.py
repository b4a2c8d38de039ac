from django.urls import path

from . import monitoring, views

pages = [
    path("healthz", views.healthz),
    path("metrics", monitoring.metrics),
    path("moderation/health", monitoring.status),
]

endpoints = [
    path("schema/", views.api_schema),
    path("health/", monitoring.SiteHealth.as_view()),
    path("docs/", views.api_browser),
]
