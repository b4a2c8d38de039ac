from django.urls import include, path

from accounts import urls as accounts
from accounts.entrances import error_pages
from boards import urls as boards
from moderation import urls as moderation
from posts import urls as posts
from posts.feeds import urls as feeds
from posts.newsroom import urls as newsroom

from .operations import urls as operations

APPS = (posts, accounts, boards, newsroom, feeds, moderation, operations)

urlpatterns = [
    path("api/", include([route for app in APPS for route in app.endpoints])),
    *(route for app in APPS for route in app.pages),
]

handler400 = error_pages.bad_request
handler403 = error_pages.forbidden
handler404 = error_pages.not_found
handler500 = error_pages.server_error
