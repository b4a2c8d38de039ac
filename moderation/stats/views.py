from django.http import HttpResponse
from django.shortcuts import render

from accounts.http.pages import Request, page

from .models import Statistics


@page("GET")
def stats(request: Request) -> HttpResponse:
    return render(request, "moderation/stats.html", {"stats": Statistics.objects.read()})
