from django.urls import path

from . import views

pages = [path("in/<slug:name>/federation", views.section_settings, name="section_federation")]
