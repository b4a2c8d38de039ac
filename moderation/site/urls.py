from django.urls import path

from . import api, views

pages = [
    path("moderation/site", views.general, name="site_settings"),
    path("moderation/site/access", views.access, name="site_access"),
    path("moderation/site/look", views.look, name="site_look"),
    path("moderation/site/banners", views.banners, name="banners"),
    path("moderation/site/languages", views.languages, name="link_languages"),
    path("moderation/site/start", views.checklist, name="checklist"),
    path("about", views.about, name="about"),
    path("logo/<str:name>", views.logo, name="logo"),
    path("site.css", views.stylesheet, name="site_stylesheet"),
    path("moderation/site/in/<slug:code>", views.translation, name="site_translation"),
    path("rules", views.rules, name="rules"),
    path("moderation/site/spam", views.spam, name="site_spam"),
]

endpoints = [
    path("site/", api.SiteDetail.as_view(), name="site_detail"),
    path("site/checklist/", api.Checklist.as_view(), name="checklist"),
    path("site/logo/", api.Logo.as_view(), name="logo"),
    path("site/banners/", api.Banners.as_view(), name="banners"),
    path("site/banners/<id:banner_id>/", api.BannerDetail.as_view(), name="banner_detail"),
]
