from django.urls import path

from . import api, views

pages = [path("moderation/schedules", views.schedules, name="schedules")]

endpoints = [
    path("site/schedules/", api.Schedules.as_view(), name="schedules"),
    path("site/schedules/<id:schedule_id>/", api.ScheduleDetail.as_view(), name="schedule"),
]
