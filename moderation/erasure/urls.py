from django.urls import path, register_converter
from django.urls.converters import StringConverter

from . import api, views


class TextKindConverter(StringConverter):
    regex = "post|comment"


register_converter(TextKindConverter, "text")

pages = [
    path("moderation/users/<str:name>/erase", views.user, name="erase_user"),
    path("moderation/<text:kind>s/<id:item_id>/erase", views.text, name="erase_text"),
    path("moderation/images/erase", views.picture, name="erase_picture"),
]

endpoints = [
    path("moderation/users/<str:name>/erase/", api.UserErasure.as_view(), name="erase_user"),
    path(
        "moderation/<text:kind>s/<id:item_id>/erase/", api.TextErasure.as_view(), name="erase_text"
    ),
    path("moderation/images/erase/", api.PictureErasure.as_view(), name="erase_picture"),
]
