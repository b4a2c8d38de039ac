from django.urls import path

from . import api, views

pages = [
    path("moderation/site/webhooks", views.webhooks, name="webhooks"),
    path("moderation/site/webhooks/<id:webhook_id>", views.act, name="webhook"),
]

endpoints = [
    path("site/webhooks/", api.Webhooks.as_view(), name="webhooks"),
    path("site/webhooks/<id:webhook_id>/", api.WebhookDetail.as_view(), name="webhook"),
    path("site/webhooks/<id:webhook_id>/deliveries/", api.Deliveries.as_view(), name="deliveries"),
    path("site/webhooks/<id:webhook_id>/test/", api.WebhookTest.as_view(), name="webhook_test"),
]
