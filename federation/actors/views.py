from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from accounts.http.pages import Request, page
from accounts.models import Role, User
from yolonews.core.http.forms import EditForm

from ..protocol.addresses import is_address
from .models import Actor, Reach


@page("GET", "POST", role=Role.MEMBER)
def reach(request: Request) -> HttpResponse:
    present = Reach.objects.of(request.member)
    form = EditForm(
        request, followable="1" * present.followable, shares_votes="1" * present.shares_votes
    )
    if form.submitted:
        with form:
            changes = {
                name: bool(value)
                for name, value in form.changed("followable", "shares_votes").items()
            }
            if (
                changes.get("followable") is False
                and present.follower_count
                and not form["confirmed"]
            ):
                consequence = _(
                    "Your followers on other servers (%(count)s) would have to follow you again."
                )
                return form.ask_first(
                    _("End these follows?"),
                    [consequence % {"count": present.follower_count}],
                    _("Save"),
                    request.path,
                )
            Reach.objects.update(request.member, **changes)
            messages.success(request, _("Saved."))
            return HttpResponseRedirect(request.path)
    return form.render("federation/reach.html", reach=present)


@page("GET")
def remote_profile(request: Request, name: str) -> HttpResponse:
    user = User.objects.named(name)
    address = Actor.objects.get("user", user.id).stored_id
    return HttpResponseRedirect(address if user.is_remote and is_address(address) else user.path)
