from django.http import HttpResponse, HttpResponseRedirect

from accounts.http.pages import Request, page

from .models import Link


@page("GET")
def follow(request: Request, link_id: int) -> HttpResponse:
    return HttpResponseRedirect(
        Link.objects.follow(link_id, request.viewer, count=request.method == "GET")
    )
