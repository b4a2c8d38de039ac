from django.http import HttpResponse

from accounts.http.pages import Request, go_back, page
from accounts.models import Role
from posts.models import Post

from .models import Subscription


@page("POST", role=Role.MEMBER)
def subscribe(request: Request, post_id: int) -> HttpResponse:
    post = Post.objects.get(post_id, request.member)
    Subscription.objects.set(request.member, post.id, request.POST.get("value", ""))
    return go_back(request, post.path)
