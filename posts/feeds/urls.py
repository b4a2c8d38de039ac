from django.urls import URLPattern, path, register_converter
from django.urls.converters import StringConverter

from ..hackernews import views as hacker_news
from ..hackernews.models import LISTS
from . import crawlers, views
from .writing import GENERATORS


class SyntaxConverter(StringConverter):
    regex = "|".join(GENERATORS)


class StoryListConverter(StringConverter):
    regex = "|".join(LISTS)


register_converter(SyntaxConverter, "syntax")
register_converter(StoryListConverter, "stories")

pages = [
    path("<syntax:syntax>", views.top),
    path("latest/<syntax:syntax>", views.latest),
    path("tags/<str:tag>/<syntax:syntax>", views.tagged),
    path("domains/<str:domain>/<syntax:syntax>", views.from_domain),
    path("users/<str:name>/<syntax:syntax>", views.by_user),
    path("posts/<id:post_id>/-/<syntax:syntax>", views.thread),
    path("timeline/<str:secret>/<syntax:syntax>", views.timeline),
    path("robots.txt", crawlers.robots),
    path("sitemap.xml", crawlers.sitemap_index),
    path("sitemap-<id:part>.xml", crawlers.sitemap),
    path("v0/item/<str:item_id>.json", hacker_news.item),
    path("v0/user/<str:name>.json", hacker_news.user),
    path("v0/maxitem.json", hacker_news.max_item),
    path("v0/updates.json", hacker_news.updates),
    path("v0/<stories:name>stories.json", hacker_news.stories),
]

endpoints: list[URLPattern] = []
