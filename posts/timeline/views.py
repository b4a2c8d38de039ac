from django.http import HttpResponse

from accounts.feed_address.models import FeedKey
from accounts.http.pages import Request, page, window
from accounts.models import Role

from ..lists.views import render_list
from .models import Timeline


@page("GET", role=Role.MEMBER)
def timeline(request: Request) -> HttpResponse:
    posts, member = Timeline.objects.read(request.member, window(request)), request.member
    return render_list(
        request, "timeline", posts, secret=member.feed_nonce and FeedKey(member).secret
    )
