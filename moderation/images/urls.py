from django.urls import path

from . import api, views

pages = [
    path("moderation/images", views.images, name="images"),
]

endpoints = [
    path("moderation/images/", api.Images.as_view(), name="images"),
    path("moderation/images/block/", api.BlockImage.as_view(), name="block_image"),
    path("moderation/images/unblock/", api.UnblockImage.as_view(), name="unblock_image"),
]
