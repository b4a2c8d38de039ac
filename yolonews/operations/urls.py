from django.urls import path
from drf_spectacular.views import SpectacularJSONAPIView

from . import views

pages = [
    path("healthz", views.healthz),
]

endpoints = [
    path("schema/", SpectacularJSONAPIView.as_view()),
    path("docs/", views.api_browser),
]
