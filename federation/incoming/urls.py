from django.urls import path

from . import views

pages = [path("ap/inbox", views.inbox, name="ap_inbox")]
