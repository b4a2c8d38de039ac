from django.urls import path

from . import monitoring, views

pages = [
    path("healthz", views.healthz, name="healthz"),
    path("metrics", monitoring.metrics, name="metrics"),
    path("moderation/health", monitoring.status, name="health"),
]

endpoints = [
    path("schema/", views.api_schema, name="api_schema"),
    path("health/", monitoring.SiteHealth.as_view(), name="site_health"),
    path("docs/", views.api_browser, name="api_browser"),
    path("site/test-mail/", monitoring.MailTest.as_view(), name="test_mail"),
]
