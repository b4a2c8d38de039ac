from django.urls import path

from . import api, views

pages = [
    path("", views.top, name="top"),
    path("latest", views.latest, name="latest"),
    path("saved", views.saved, name="saved"),
    path("downvoted", views.downvoted, name="downvoted"),
    path("tags", views.tags, name="tags"),
    path("tags/<str:tag>", views.tagged, name="tag"),
    path("domains/<str:domain>", views.from_domain, name="domain"),
    path("active", views.active, name="active"),
    path("best", views.best, name="best_of_the_week"),
    path("best/<period:period>", views.best, name="best"),
    path("ask", views.marked, {"word": "ask"}, name="ask"),
    path("show", views.marked, {"word": "show"}, name="show"),
    path("front", views.of_day, name="yesterday"),
    path("front/<str:day>", views.of_day, name="day"),
    path("hidden", views.hidden, name="hidden"),
    path("posts/<id:post_id>/-/hide", views.hide, name="hide"),
    path("posts/<id:post_id>/-/unsave", views.unsave, name="unsave"),
]

endpoints = [
    path("tags/", api.Tags.as_view(), name="tags"),
    path("tags/<str:tag>/posts/", api.TagPosts.as_view(), name="tag_posts"),
    path("domains/<str:domain>/posts/", api.DomainPosts.as_view(), name="domain_posts"),
    path("users/<str:name>/posts/", api.UserPosts.as_view(), name="user_posts"),
    path("me/upvoted/", api.Upvoted.as_view(), name="upvoted"),
    path("me/downvoted/", api.Downvoted.as_view(), name="downvoted"),
    path("posts/<id:post_id>/hidden/", api.HiddenPost.as_view(), name="hidden_post"),
    path("me/hidden/", api.HiddenPosts.as_view(), name="hidden_posts"),
    path("me/saved/", api.SavedPosts.as_view(), name="saved_posts"),
    path("posts/<id:post_id>/saved/", api.SavedPost.as_view(), name="saved_post"),
]
