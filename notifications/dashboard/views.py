from django.http import HttpResponse

from accounts.http.pages import Request, go_back, page, window
from accounts.models import Role
from posts.lists.rendering import render_list
from yolonews.core.http.paths import path_to

from .models import Dashboard


@page("GET", role=Role.MEMBER)
def dashboard(request: Request) -> HttpResponse:
    posts = Dashboard.objects.posts(request.member, window(request))
    return render_list(request, "notifications/dashboard.html", posts)


@page("POST", role=Role.MEMBER)
def mark_all_read(request: Request) -> HttpResponse:
    Dashboard.objects.mark_read_with_notifications(
        request.member, Dashboard.objects.post_ids(request.member)
    )
    return go_back(request, path_to("dashboard"))
