from django.urls import path

from . import api, views
from .comments import api as comment_api
from .comments import views as comment_views
from .dashboard import api as dashboard_api
from .dashboard import views as dashboard_views
from .departure import api as departure_api
from .images import views as image_views
from .polls import api as poll_api
from .polls import views as poll_views
from .profiles import views as profile_views
from .search import api as search_api
from .search import views as search_views
from .suggestions import api as suggestion_api
from .timeline import api as timeline_api
from .timeline import views as timeline_views
from .votes import api as vote_api
from .votes import views as vote_views

# Django tries routes in order, so the busiest come first. "-" keeps actions apart from slugs.
pages = [
    path("", views.top),
    path("posts/<id:post_id>/<str:slug>", comment_views.thread),
    path("latest", views.latest),
    path("timeline", timeline_views.timeline),
    path("users/<str:name>", profile_views.posts),
    path("comments", comment_views.latest),
    path("posts/<id:post_id>", comment_views.thread),
    path("posts/<id:post_id>/", comment_views.thread),
    path("posts/<id:post_id>/-/vote", vote_views.vote_on_post),
    path("posts/<id:post_id>/-/comment", comment_views.add),
    path("posts/<id:post_id>/-/edit", views.edit),
    path("posts/<id:post_id>/-/delete", views.delete),
    path("posts/<id:post_id>/-/subscribe", dashboard_views.subscribe),
    path("comments/<id:comment_id>", comment_views.permalink),
    path("comments/<id:comment_id>/vote", vote_views.vote_on_comment),
    path("comments/<id:comment_id>/reply", comment_views.reply),
    path("comments/<id:comment_id>/edit", comment_views.edit),
    path("comments/<id:comment_id>/delete", comment_views.delete),
    path("img/<str:encoded>/<str:name>", image_views.proxied),
    path("submit", views.submit),
    path("search", search_views.search),
    path("saved", views.saved),
    path("downvoted", views.downvoted),
    path("dashboard", dashboard_views.dashboard),
    path("dashboard/read", dashboard_views.mark_all_read),
    path("polls", poll_views.polls),
    path("polls/new", poll_views.propose),
    path("polls/<id:poll_id>", poll_views.workshop),
    path("polls/<id:poll_id>/answer", poll_views.answer),
    path("tags", views.tags),
    path("tags/<str:tag>", views.tagged),
    path("domains/<str:domain>", views.from_domain),
    path("users/<str:name>/comments", profile_views.comments),
    path("users/<str:name>/followers", profile_views.followers),
    path("users/<str:name>/following", profile_views.following),
]

endpoints = [
    path("posts/", api.Posts.as_view()),
    path("posts/<id:post_id>/vote/", vote_api.PostVote.as_view()),
    path("comments/<id:comment_id>/vote/", vote_api.CommentVote.as_view()),
    path("posts/<id:post_id>/", api.PostDetail.as_view()),
    path("posts/<id:post_id>/comments/", comment_api.PostComments.as_view()),
    path("posts/<id:post_id>/read/", dashboard_api.PostReading.as_view()),
    path("posts/<id:post_id>/subscription/", dashboard_api.PostSubscription.as_view()),
    path("comments/", comment_api.LatestComments.as_view()),
    path("comments/<id:comment_id>/", comment_api.CommentDetail.as_view()),
    path("preview/", comment_api.Preview.as_view()),
    path("link/title/", suggestion_api.LinkTitle.as_view()),
    path("link/discussions/", suggestion_api.LinkDiscussions.as_view()),
    path("feed/", timeline_api.HomeFeed.as_view()),
    path("feed/<id:user_id>/", timeline_api.ProfileFeed.as_view()),
    path("polls/", poll_api.Polls.as_view()),
    path("polls/<id:poll_id>/", poll_api.PollDetail.as_view()),
    path("polls/<id:poll_id>/answer/", poll_api.PollAnswer.as_view()),
    path("tags/", api.Tags.as_view()),
    path("tags/<str:tag>/posts/", api.TagPosts.as_view()),
    path("domains/<str:domain>/posts/", api.DomainPosts.as_view()),
    path("users/<str:name>/posts/", api.UserPosts.as_view()),
    path("users/<str:name>/comments/", comment_api.UserComments.as_view()),
    path("search/", search_api.SearchResults.as_view()),
    path("me/export/", departure_api.MyExport.as_view()),
    path("me/upvoted/", api.Upvoted.as_view()),
    path("me/downvoted/", api.Downvoted.as_view()),
    path("me/dashboard/", dashboard_api.MyDashboard.as_view()),
]
