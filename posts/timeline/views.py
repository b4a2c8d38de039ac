from django.http import HttpResponse

from accounts.feed_address.models import FeedKey
from accounts.http.pages import Request, page, window
from accounts.models import Role

from ..lists.rendering import render_list
from .models import Timeline


@page("GET", role=Role.MEMBER)
def timeline(request: Request) -> HttpResponse:
    posts, member = Timeline.objects.read(request.member, window(request)), request.member
    secret = member.feed_nonce and FeedKey(member).secret
    return render_list(request, "posts/lists/timeline.html", posts, secret=secret)
