from django.urls import path, register_converter
from django.urls.converters import StringConverter

from . import views
from .models import LISTS


class StoryListConverter(StringConverter):
    regex = "|".join(LISTS)


register_converter(StoryListConverter, "stories")

pages = [
    path("v0/item/<str:item_id>.json", views.item, name="hacker_news_item"),
    path("v0/user/<str:name>.json", views.user, name="hacker_news_user"),
    path("v0/maxitem.json", views.max_item, name="hacker_news_max_item"),
    path("v0/updates.json", views.updates, name="hacker_news_updates"),
    path("v0/<stories:name>stories.json", views.stories, name="hacker_news_stories"),
]
