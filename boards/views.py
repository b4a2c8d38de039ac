from django.http import HttpResponse, HttpResponseRedirect

from accounts.http.access import signed_in
from accounts.http.pages import Request, go_back, page
from accounts.models import Role
from accounts.tokens.cookies import device_name
from yolonews.core.http.forms import Form

from .models import PUBLIC_BOARD, Board, Message


@page("GET", "POST", private=True)
def board(request: Request, channel: str = PUBLIC_BOARD) -> HttpResponse:
    shown = Board.objects.get(channel, request.viewer)
    form = Form(request, message=request.GET.get("reply", ""))
    if form.submitted:
        with form:
            Message.objects.post(
                signed_in(request.viewer),
                channel,
                form["message"],
                user_agent=device_name(request),
                idempotency_key=form.idempotency_key,
            )
            return go_back(request, shown.path)
    return form.render(
        "boards/board.html",
        board=shown,
        messages=Message.objects.on(shown),
        boards=Board.objects.readable_by(request.viewer),
    )


@page("POST", role=Role.ADMIN)
def set_open(request: Request) -> HttpResponse:
    name = request.GET.get("name") or request.POST.get("name", "")
    return HttpResponseRedirect(
        Board.objects.set_open(request.member, name, request.POST.get("value") != "0").path
    )
