from django.urls import path

from . import api, views

pages = [
    path("moderation/reports", views.cases, name="reports"),
    path("moderation/reports/<kind:kind>/<id:item_id>", views.resolve, name="resolve_reports"),
    path("report/<kind:kind>/<id:item_id>", views.report, name="report"),
]

endpoints = [
    path("moderation/reports/", api.Cases.as_view(), name="cases"),
    path(
        "moderation/reports/<kind:kind>/<id:item_id>/",
        api.CaseResolution.as_view(),
        name="case_resolution",
    ),
    path("reports/", api.Reports.as_view(), name="reports"),
]
