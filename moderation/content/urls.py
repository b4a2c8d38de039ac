from django.urls import path

from . import api, views

pages = [
    path("moderation/<content:kind>s/<id:item_id>", views.item, name="moderate_item"),
]

endpoints = [
    path("moderation/posts/<id:item_id>/", api.ModeratedPost.as_view(), name="moderated_post"),
    path("moderation/posts/<id:post_id>/lock/", api.ThreadLock.as_view(), name="thread_lock"),
    path("moderation/posts/<id:post_id>/headline/", api.Headline.as_view(), name="headline"),
    path(
        "moderation/<content:kind>s/<id:item_id>/",
        api.ModeratedItem.as_view(),
        name="moderated_item",
    ),
    path("moderation/<content:kind>s/<id:item_id>/remove/", api.Removal.as_view(), name="removal"),
    path(
        "moderation/<content:kind>s/<id:item_id>/restore/",
        api.Restoration.as_view(),
        name="restoration",
    ),
]
