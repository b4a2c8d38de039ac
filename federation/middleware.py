import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]

ACTIVITY_TYPES = ("application/activity+json", "application/ld+json")
# This site's pages, and the ids of a community that has moved in from Lemmy.
PAGES = re.compile(r"/($|(posts?|comments?|users|u|in|c)/)")


def route_peers(get_response: View) -> View:
    """Other servers ask for a page's address too, and post to the inboxes that an earlier program had."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method == "POST":
            if request.content_type in ACTIVITY_TYPES and request.path.endswith("/inbox"):
                request.path_info = "/ap/inbox"
        elif "activity" in request.META.get("HTTP_ACCEPT", "") and PAGES.match(request.path):
            request.path_info = "/ap/page"
        return get_response(request)

    return middleware
