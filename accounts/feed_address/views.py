from django.http import HttpResponse

from yolonews.core.http.paths import path_to

from ..http.pages import Request, go_back, page
from ..models import Role
from .models import FeedKey


@page("POST", role=Role.MEMBER)
def change_address(request: Request) -> HttpResponse:
    change = FeedKey.objects.revoke if request.POST.get("value") == "0" else FeedKey.objects.renew
    change(request.member)
    return go_back(request, path_to("devices"))
