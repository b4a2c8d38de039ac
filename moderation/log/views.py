import re

from django.http import HttpResponse
from django.shortcuts import render

from accounts.http.pages import Request, page, window

from .models import PublicLog


@page("GET")
def log(request: Request) -> HttpResponse:
    part = window(request)
    if not part.cursor and (
        at := re.fullmatch(r"([0-9]{13})-([0-9]{1,8})", request.GET.get("at", ""))
    ):
        part = part._replace(
            cursor=f"{at[1]}-{int(at[2]) + 1}"
        )  # so that the page starts with that entry
    entries = PublicLog.objects.newest(request.viewer, part, request.GET.get("section", ""))
    return render(request, "moderation/log.html", {"entries": entries})
