from django.urls import path, register_converter
from django.urls.converters import StringConverter

from . import crawlers, views
from .writing import GENERATORS


class SyntaxConverter(StringConverter):
    regex = "|".join(GENERATORS)


register_converter(SyntaxConverter, "syntax")

pages = [
    path("<syntax:syntax>", views.top, name="top_feed"),
    path("latest/<syntax:syntax>", views.latest, name="latest_feed"),
    path("tags/<str:tag>/<syntax:syntax>", views.tagged, name="tag_feed"),
    path("domains/<str:domain>/<syntax:syntax>", views.from_domain, name="domain_feed"),
    path("users/<str:name>/<syntax:syntax>", views.by_user, name="user_feed"),
    path("posts/<id:post_id>/-/<syntax:syntax>", views.thread, name="thread_feed"),
    path("timeline/<str:secret>/<syntax:syntax>", views.timeline, name="timeline_feed"),
    path("in/<slug:name>/<syntax:syntax>", views.section, name="section_feed"),
    path(
        "in/<slug:name>/latest/<syntax:syntax>",
        views.section,
        {"sort": "latest"},
        name="section_latest_feed",
    ),
    path(
        "timeline/<str:secret>/in/<slug:name>/<syntax:syntax>",
        views.private_section,
        name="private_section_feed",
    ),
    path("robots.txt", crawlers.robots, name="robots"),
    path("sitemap.xml", crawlers.sitemap_index, name="sitemap_index"),
    path("sitemap-<id:part>.xml", crawlers.sitemap, name="sitemap"),
    path("active/<syntax:syntax>", views.active, name="active_feed"),
    path("best/<period:period>/<syntax:syntax>", views.best, name="best_feed"),
    path("news/<syntax:syntax>", views.articles, name="articles_feed"),
    path("polls/<syntax:syntax>", views.polls, name="polls_feed"),
    path("comments/<syntax:syntax>", views.comments, name="comments_feed"),
    path("search/<syntax:syntax>", views.search, name="search_feed"),
]
