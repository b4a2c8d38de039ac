from django.urls import path

from . import api, views

pages = [
    path("posts/<id:post_id>/-/order/<slug:order>", views.set_order, name="order_thread"),
    path("posts/<id:post_id>/<str:slug>", views.thread, name="post"),
    path("comments", views.latest, name="comments"),
    path("posts/<id:post_id>", views.thread, name="post_by_id"),
    path("posts/<id:post_id>/", views.thread, name="post_by_id_with_slash"),
    path("posts/<id:post_id>/-/comment", views.add, name="add_comment"),
    path("comments/<id:comment_id>", views.permalink, name="comment"),
    path("comments/<id:comment_id>/reply", views.reply, name="reply"),
    path("comments/<id:comment_id>/edit", views.edit, name="edit_comment"),
    path("comments/<id:comment_id>/delete", views.delete, name="delete_comment"),
    path("comments/<id:comment_id>/thread", views.in_thread, name="comment_in_thread"),
    path("comments/<id:comment_id>/save", views.save, name="save_comment"),
    path("saved/comments", views.saved, name="saved_comments"),
]

endpoints = [
    path("posts/<id:post_id>/comments/", api.PostComments.as_view(), name="post_comments"),
    path("comments/", api.LatestComments.as_view(), name="latest_comments"),
    path("comments/<id:comment_id>/", api.CommentDetail.as_view(), name="comment_detail"),
    path("preview/", api.Preview.as_view(), name="preview"),
    path("users/<str:name>/comments/", api.UserComments.as_view(), name="user_comments"),
    path("comments/<id:comment_id>/saved/", api.SavedComment.as_view(), name="saved_comment"),
    path("me/saved-comments/", api.SavedComments.as_view(), name="saved_comments"),
]
