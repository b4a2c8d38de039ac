from django.urls import path

from . import views

pages = [path("unsubscribe/<slug:token>", views.unsubscribe, name="unsubscribe")]
