from django.http import HttpResponse
from django.shortcuts import render

from accounts.http.pages import Request, page
from posts.sections.models import Section

from .models import Statistics


@page("GET")
def stats(request: Request) -> HttpResponse:
    return render(request, "moderation/stats.html", {"stats": Statistics.objects.read()})


@page("GET")
def of_section(request: Request, name: str) -> HttpResponse:
    section = Section.objects.named(name, request.viewer)
    context = {"section": section, "stats": Statistics.objects.of_section(section)}
    return render(request, "moderation/stats.html", context)
