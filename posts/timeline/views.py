from django.http import HttpResponse

from accounts.http.pages import Request, page, window
from accounts.models import Role

from ..lists.views import render_list
from .models import Timeline


@page("GET", role=Role.MEMBER)
def timeline(request: Request) -> HttpResponse:
    return render_list(request, "timeline", Timeline.objects.read(request.member, window(request)))
