from django.urls import path, re_path

from . import moved, views

ENDING = r"(?:/page/(?P<number>\d+))?(?:\.(?P<suffix>json|rss))?\Z"
NAME = r"[A-Za-z0-9_-]+"

# They come after all other routes, so this site's own `/active` and `/saved` win.
pages = [
    re_path(rf"^{moved.ANY}\Z", views.other, name="lobsters_page"),
    path("s/<str:short_id>", views.story, name="lobsters_story"),
    path("s/<str:short_id>/", views.story, name="lobsters_story_with_slash"),
    path("s/<str:short_id>/<str:slug>", views.story, name="lobsters_story_with_slug"),
    path("c/<str:short_id>", views.comment, name="lobsters_comment"),
    re_path(
        r"^stories/url/(?P<which>all|latest)(?:\.json)?\Z", views.with_link, name="lobsters_link"
    ),
    path("tags.json", views.tags, name="lobsters_tags"),
    re_path(rf"^(?:~(?P<name>{NAME})/)?comments\.rss\Z", views.comments, name="lobsters_comments"),
    re_path(
        rf"^(?:~|@|u/)(?P<name>{NAME})(?P<part>\.json|/threads|/standing)?\Z",
        views.user,
        name="lobsters_user",
    ),
    re_path(
        r"^~(?P<name>[^/@]+@[^/@]+)(?P<part>\.json)\Z", views.user, name="lobsters_remote_user"
    ),
    re_path(
        rf"^(?P<name>~)(?P<subject>{NAME})/stories{ENDING}",
        views.stories,
        name="lobsters_stories_by",
    ),
    re_path(
        r"^page/(?P<number>\d+)(?:\.(?P<suffix>json|rss))?\Z",
        views.stories,
        name="lobsters_front_page",
    ),
    re_path(
        rf"^(?P<name>hottest|newest|recent|active|top|saved|hidden|upvoted)(?:/stories)?{ENDING}",
        views.stories,
        name="lobsters_list",
    ),
    re_path(
        rf"^(?P<name>t|top|categories|domains?|origins)/(?P<subject>.+?){ENDING}",
        views.stories,
        name="lobsters_topic",
    ),
]
