from django.http import HttpResponse

from ..http.pages import Request, go_back, page
from ..models import Role, User
from .models import Follow


@page("POST", role=Role.MEMBER)
def follow(request: Request, name: str) -> HttpResponse:
    user = User.objects.named(name)
    change = Follow.objects.unfollow if request.POST.get("value") == "0" else Follow.objects.follow
    change(request.member, user)
    return go_back(request, user.path)
