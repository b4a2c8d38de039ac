from django.urls import path

from . import views

pages = [
    path("card.png", views.card, name="site_card"),
    path("posts/<id:post_id>/-/card.png", views.card, name="card"),
    path("icon-<id:side>.png", views.icon, name="icon"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
]
