from django.http import HttpResponse

from accounts.http.pages import Request, go_back, page
from accounts.models import Role

from .models import Vote


@page("POST", role=Role.MEMBER)
def vote_on_post(request: Request, post_id: int) -> HttpResponse:
    post = Vote.objects.on_post(request.member, post_id, request.POST.get("value", ""))
    return go_back(request, post.path, f"p{post.id}")


@page("POST", role=Role.MEMBER)
def vote_on_comment(request: Request, comment_id: int) -> HttpResponse:
    comment = Vote.objects.on_comment(request.member, comment_id, request.POST.get("value", ""))
    return go_back(request, comment.path, f"c{comment.id}")
