from django.urls import path

from . import api, views

pages = [
    path("tags/<str:tag>/follow", views.follow, name="follow_tag"),
    path("moderation/tags", views.index, name="edit_tags"),
    path("moderation/tags/<str:tag>", views.edit, name="edit_tag"),
]

endpoints = [
    path("site/tags/", api.ListedTags.as_view(), name="listed_tags"),
    path("me/tags/", api.FollowedTags.as_view(), name="followed_tags"),
    path("tags/<str:tag>/follow/", api.TagFollow.as_view(), name="follow_tag"),
    path("moderation/tags/<str:tag>/", api.ModeratedTag.as_view(), name="moderated_tag"),
    path("moderation/tags/<str:tag>/merge/", api.MergedTag.as_view(), name="merge_tag"),
]
