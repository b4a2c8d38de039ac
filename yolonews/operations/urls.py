from django.urls import path
from drf_spectacular.views import SpectacularJSONAPIView

from . import monitoring, views

pages = [
    path("healthz", views.healthz),
    path("metrics", monitoring.metrics),
    path("moderation/health", monitoring.status),
]

endpoints = [
    path("schema/", SpectacularJSONAPIView.as_view()),
    path("health/", monitoring.SiteHealth.as_view()),
    path("docs/", views.api_browser),
]
