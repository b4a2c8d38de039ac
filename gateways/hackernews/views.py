from django.http import HttpResponse

from accounts.http.pages import Request, page
from posts.models import Post
from yolonews.core.http import json_response, number_in

from .models import HackerNews


def _answer(data: object) -> HttpResponse:
    # Nothing here depends on who asks, and many of these clients run in a browser.
    return json_response(data, headers={"Access-Control-Allow-Origin": "*"})


@page("GET")
def item(request: Request, item_id: str) -> HttpResponse:
    return _answer(HackerNews.objects.item(number_in(item_id)))


@page("GET")
def user(request: Request, name: str) -> HttpResponse:
    return _answer(HackerNews.objects.user(name))


@page("GET")
def max_item(request: Request) -> HttpResponse:
    return _answer(Post.objects.last_item_id())


@page("GET")
def updates(request: Request) -> HttpResponse:
    return _answer(HackerNews.objects.updates())


@page("GET")
def stories(request: Request, name: str) -> HttpResponse:
    return _answer(HackerNews.objects.stories(name))
