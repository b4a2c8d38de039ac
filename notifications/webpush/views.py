from django.http import HttpResponse

from accounts.http.pages import Request, go_back, page
from accounts.models import Role
from yolonews.core.http.paths import path_to

from .models import Subscription


@page("POST", role=Role.MEMBER)
def remove(request: Request) -> HttpResponse:
    Subscription.objects.remove(request.member, request.POST.get("value", ""))
    return go_back(request, path_to("notification_settings"))
