from django.urls import path

from . import api, views

# The "-" keeps a post's actions apart from its slug.
pages = [
    path("posts/<id:post_id>/-/edit", views.edit, name="edit_post"),
    path("posts/<id:post_id>/-/delete", views.delete, name="delete_post"),
    path("submit", views.submit, name="submit"),
]

endpoints = [
    path("posts/", api.Posts.as_view(), name="posts"),
    path("posts/<id:post_id>/", api.PostDetail.as_view(), name="post_detail"),
]
