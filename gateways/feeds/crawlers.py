"""The sitemap and robots.txt."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.http.pages import Request, page
from posts.models import Post
from yolonews.core.errors import NotFound
from yolonews.core.http import conditional

POSTS_PER_SITEMAP = 2000


@page("GET")
def robots(request: Request) -> HttpResponse:
    return render(request, "gateways/crawlers/robots.txt", content_type="text/plain; charset=utf-8")


@page("GET")
def sitemap_index(request: Request) -> HttpResponse:
    parts = range(Post.objects.count() // POSTS_PER_SITEMAP + 1)
    return conditional(
        request, render(request, "gateways/crawlers/index.xml", {"parts": parts}, "application/xml")
    )


@page("GET")
def sitemap(request: Request, part: int) -> HttpResponse:
    posts = Post.objects.paths(part * POSTS_PER_SITEMAP, POSTS_PER_SITEMAP)
    if part and not posts and part > Post.objects.count() // POSTS_PER_SITEMAP:
        raise NotFound(_("The sitemap has no such part."))
    return conditional(
        request,
        render(request, "gateways/crawlers/sitemap.xml", {"posts": posts}, "application/xml"),
    )
