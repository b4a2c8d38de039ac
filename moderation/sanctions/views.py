from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.http.pages import Request, page, window
from accounts.models import Role, User
from posts.comments.models import Comment
from posts.models import Post
from yolonews.core.errors import Invalid
from yolonews.core.http.forms import Form
from yolonews.core.http.paths import path_to
from yolonews.core.store.paging import Window
from yolonews.core.text import formats
from yolonews.core.text.validation import checked_reason

from ..members.models import Membership
from ..reports.models import Case
from .models import Dossier

NEWCOMERS_SHOWN = 20
RECENT = Window(limit=5)


@page("GET", role=Role.MODERATOR)
def people(request: Request) -> HttpResponse:
    name = request.GET.get("name", "")
    form, found = Form(request, name=name), []
    with form:
        if user := User.objects.find(name) or User.objects.formerly_named(name.strip()):
            found = [user]
        elif "@" in name[1:] and request.member.is_admin:
            found = Membership.objects.with_address(request.member, name)
    if len(found) == 1:
        return HttpResponseRedirect(path_to("dossier", found[0].username))
    return form.render(
        "moderation/people.html",
        found=found,
        sanctioned=Dossier.objects.sanctioned(request.member, window(request)),
        newcomers=Dossier.objects.newcomers(request.member, NEWCOMERS_SHOWN),
    )


def _ask_before_purge(form: Form, moderator: User, user: User) -> HttpResponse:
    checked_reason(form["reason"], required=True)
    posts, comments, votes = Dossier.objects.activity(moderator, user)
    consequences = [
        _("They are banned for good, and their profile is cleared."),
        ngettext("%(num)s post is removed.", "%(num)s posts are removed.", posts)
        % {"num": formats.number(posts)},
        ngettext("%(num)s comment is removed.", "%(num)s comments are removed.", comments)
        % {"num": formats.number(comments)},
        ngettext("%(num)s vote is withdrawn.", "%(num)s votes are withdrawn.", votes)
        % {"num": formats.number(votes)},
        _("Their messages, pictures, follows, reports and edits to articles go too."),
        _("Posts and comments can be restored only one by one, and votes not at all."),
    ]
    question = _("Remove everything by %(name)s?") % {"name": user.username}
    return form.ask_first(question, consequences, _("Ban and remove all"), form.request.path)


def _act(form: Form, moderator: User, user: User) -> None:
    if form["value"]:
        Dossier.objects.lift(moderator, user, form["value"])
    elif form["action"] == "note":
        Dossier.objects.note(moderator, user, form["text"], idempotency_key=form.idempotency_key)
    elif form["kind"] == "clear":
        Dossier.objects.clear_profile(moderator, user, form["reason"])
    elif form["kind"] != "purge":
        Dossier.objects.impose(
            moderator, user, **form.pick("kind", "days", "reason", "explanation")
        )
    elif form["days"]:
        raise Invalid.of(days=_("A spammer is banned for good. Leave the days empty."))
    else:
        Dossier.objects.start_purge(moderator, user, form["reason"])


@page("GET", "POST", role=Role.MODERATOR)
def dossier(request: Request, name: str) -> HttpResponse:
    found = Dossier.objects.get(request.member, name)
    form = Form(request, role=found.user.role)
    # The form for roles has a reason of its own.
    role_reason = form.values.pop("reason", "") if hasattr(request, "refused") else ""
    if form.submitted:
        with form:
            if form["kind"] == "purge" and not (
                form["confirmed"] or form["days"] or form["action"]
            ):
                return _ask_before_purge(form, request.member, found.user)
            _act(form, request.member, found.user)
            messages.success(request, _("Done."))
            return HttpResponseRedirect(request.path)
    return form.render(
        "moderation/dossier.html",
        dossier=found,
        case=Case.objects.about(request.member, "user", found.user.id),
        history=Dossier.objects.history(request.member, found.user, window(request)),
        role_reason=role_reason,
        held=Post.objects.waiting_of(found.user, request.member),
        posts=Post.objects.by(found.user, request.member, RECENT),
        comments=Comment.objects.by(found.user, request.member, RECENT),
    )
