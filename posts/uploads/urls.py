from django.urls import path

from . import api, views

pages = [
    path("uploads/<str:name>", views.upload, name="upload"),
    path("settings/pictures", views.pictures, name="pictures"),
]

endpoints = [
    path("uploads/", api.Uploads.as_view(), name="uploads"),
    path("uploads/<str:name>/", api.UploadDetail.as_view(), name="upload_detail"),
    path("me/avatar/", api.MyAvatar.as_view(), name="my_avatar"),
]
