from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt

from accounts.http.pages import Request, page

from .models import Mailing


@csrf_exempt  # RFC 8058: a mail program posts here, and the address itself is the proof
@page("GET", "POST", private=True)
def unsubscribe(request: Request, token: str) -> HttpResponse:
    """Scanners open every link in a mail, so a GET only asks."""
    member, topic = Mailing.objects.subscriber(token)
    if is_done := request.method == "POST":
        Mailing.objects.unsubscribe(token)
    return render(
        request,
        "notifications/mailings/unsubscribe.html",
        {"member": member, "topic": topic, "is_done": is_done},
    )
