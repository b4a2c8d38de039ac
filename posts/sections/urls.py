from django.urls import path

from . import api, editing, views

pages = [
    path("sections", views.index, name="sections"),
    path("sections/new", editing.create, name="new_section"),
    path("in/<slug:name>", views.top, name="section"),
    path("in/<slug:name>/latest", views.ordered, {"sort": "latest"}, name="section_latest"),
    path("in/<slug:name>/active", views.ordered, {"sort": "active"}, name="section_active"),
    path("in/<slug:name>/best", views.ordered, {"sort": "best"}, name="section_best_of_the_week"),
    path(
        "in/<slug:name>/best/<period:period>", views.ordered, {"sort": "best"}, name="section_best"
    ),
    path("in/<slug:name>/about", views.about, name="about_section"),
    path("in/<slug:name>/choose", views.choose, name="choose_section"),
    path("in/<slug:name>/people", editing.people, name="section_people"),
    path("in/<slug:name>/settings", editing.edit, name="edit_section"),
    path("in/<slug:name>/settings/<slug:code>", editing.translate, name="translate_section"),
]

endpoints = [
    path("sections/", api.Sections.as_view(), name="sections"),
    path("sections/<slug:name>/", api.SectionDetail.as_view(), name="section"),
    path("sections/<slug:name>/posts/", api.SectionPosts.as_view(), name="section_posts"),
    path("sections/<slug:name>/follow/", api.Following.as_view(), name="section_follow"),
    path("sections/<slug:name>/mute/", api.Muting.as_view(), name="section_mute"),
    path("sections/<slug:name>/request/", api.MyRequest.as_view(), name="section_request"),
    path("sections/<slug:name>/requests/", api.Requests.as_view(), name="section_requests"),
    path("sections/<slug:name>/members/", api.Members.as_view(), name="section_members"),
    path("sections/<slug:name>/members/<str:user>/", api.Member.as_view(), name="section_member"),
    path(
        "sections/<slug:name>/moderators/<str:user>/",
        api.Moderator.as_view(),
        name="section_moderator",
    ),
    path("moderation/sections/<slug:name>/bars/", api.Bars.as_view(), name="section_bars"),
    path(
        "moderation/sections/<slug:name>/bars/<str:user>/",
        api.BarDetail.as_view(),
        name="section_bar",
    ),
]
