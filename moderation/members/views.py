from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from accounts.http.access import confirm_owner
from accounts.http.pages import Request, page
from accounts.models import Role, User
from yolonews.core.http.forms import EditForm
from yolonews.core.http.paths import path_to

from .models import Membership


def _act(form: EditForm, admin: User, user: User) -> User:
    """Whichever button was pressed, a new name or address is saved too."""
    changes = form.changed("username") | ({"email": form["email"]} if form["email"].strip() else {})
    user = Membership.objects.change(admin, user, **changes, reason=form["reason"])
    actions = {
        "see": Membership.objects.see_address,
        "two_factor": Membership.objects.end_two_factor,
        "reset": Membership.objects.send_reset,
    }
    return (
        actions[form["action"]](admin, user, form["reason"]) if form["action"] in actions else user
    )


def _described(form: EditForm) -> str:
    sentences = {
        _("Their name is changed."): form.changed("username"),
        _("Their address is changed."): form["email"].strip(),
        _("Their two-factor sign-in is off."): form["action"] == "two_factor",
        _("A link to reset their password is on its way."): form["action"] == "reset",
    }
    return " ".join(each for each, applies in sentences.items() if applies) or _(
        "Nothing was changed."
    )


@page("GET", "POST", role=Role.ADMIN)
def account(request: Request, name: str) -> HttpResponse:
    user, shows_address = User.objects.named(name), False
    form = EditForm(request, username=user.username)
    if form.submitted:
        with form:
            confirm_owner(request.visit, form["password"])
            done = _described(form)
            user, shows_address = _act(form, request.member, user), form["action"] == "see"
            if not shows_address:
                messages.success(request, done)
                return HttpResponseRedirect(path_to("members_account", user.username))
    return form.render("moderation/account.html", user=user, shows_address=shows_address)
