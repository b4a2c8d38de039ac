from django.http import HttpResponse
from django.shortcuts import render

from accounts.http.pages import Request, page, window
from yolonews.core import audit


@page("GET")
def log(request: Request) -> HttpResponse:
    return render(request, "moderation/log.html", {"entries": audit.newest(window(request))})
