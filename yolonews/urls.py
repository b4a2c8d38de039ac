"""Gathers `pages` and `endpoints` from every feature's `urls.py`."""

from django.urls import URLPattern, include, path

from accounts.http import error_pages
from yolonews.core.discovery import feature_modules

# Django tries routes in order. They are in one flat list, since each `include` adds a step.
BUSIEST = (
    "posts.lists",
    "posts.comments",
    "posts.votes",
    "posts",
    "posts.timeline",
    "posts.profiles",
)
LAST = "gateways.lobsters"  # its routes take what is left over


def _routes(name: str, first: tuple[str, ...] = ()) -> list[URLPattern]:
    modules = {str(m.__package__): m for m in feature_modules("urls")}
    ordered = sorted(
        dict.fromkeys([*first, *BUSIEST, *modules]), key=lambda feature: feature == LAST
    )
    return [route for feature in ordered for route in getattr(modules[feature], name, ())]


urlpatterns = [
    path("api/", include((_routes("endpoints", ("posts", "posts.votes")), "api"))),
    *_routes("pages"),
]

handler400 = error_pages.bad_request
handler403 = error_pages.forbidden
handler404 = error_pages.not_found
handler500 = error_pages.server_error
