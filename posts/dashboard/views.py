from django.http import HttpResponse

from accounts.dashboard.models import Dashboard
from accounts.http.pages import Request, go_back, page, window
from accounts.models import Role
from yolonews.core.http.paths import path_to

from ..lists.views import render_list
from ..models import Post
from .threads import mark_threads_read, waiting_for


@page("GET", role=Role.MEMBER)
def dashboard(request: Request) -> HttpResponse:
    posts = waiting_for(request.member, window(request))
    return render_list(request, "dashboard", posts)


@page("POST", role=Role.MEMBER)
def mark_all_read(request: Request) -> HttpResponse:
    mark_threads_read(request.member, Dashboard.objects.nodes(request.member))
    return go_back(request, path_to("dashboard"))


@page("POST", role=Role.MEMBER)
def subscribe(request: Request, post_id: int) -> HttpResponse:
    post = Post.objects.get(post_id, request.member)
    Dashboard.objects.subscribe(request.member, post.id, request.POST.get("value", ""))
    return go_back(request, post.path)
