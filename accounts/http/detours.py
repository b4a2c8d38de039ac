"""Lets an app above this one answer a request before any page does, and in place of a 404."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from ..tokens.models import Visit

Detour = Callable[[HttpRequest, Visit], HttpResponse | None]
_detours: list[Detour] = []


def detour(answer: Detour) -> Detour:
    _detours.append(answer)
    return answer


def taken_by(request: HttpRequest, visit: Visit) -> HttpResponse | None:
    if request.method in ("GET", "HEAD"):
        for answer in _detours:
            if response := answer(request, visit):
                return response
    return None
