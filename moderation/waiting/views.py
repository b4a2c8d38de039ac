from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from accounts.http.pages import Request, go_back, page, window
from accounts.models import SectionRole, User
from yolonews.core.errors import Conflict
from yolonews.core.http.forms import Form
from yolonews.core.http.paths import path_to
from yolonews.core.text.validation import checked_reason

from ..newcomers.models import Ring
from ..sanctions.models import Dossier
from .models import Waiting

PAGE_SIZE = 100


def _ask_before_purge(form: Form, moderator: User, strangers: set[User]) -> HttpResponse:
    checked_reason(form["reason"], required=True)
    consequences = []
    for user in sorted(strangers, key=lambda user: user.username):
        posts, comments, votes = Dossier.objects.activity(moderator, user)
        consequences.append(
            _("%(name)s (posts: %(posts)s, comments: %(comments)s, votes: %(votes)s)")
            % {"name": user.username, "posts": posts, "comments": comments, "votes": votes}
        )
    consequences.append(
        _("Posts and comments can be restored only one by one, and votes not at all.")
    )
    question = _("Ban these accounts, and remove all that they did?")
    return form.ask_first(question, consequences, _("Ban and remove all"), form.request.path)


def _decide(request: Request, form: Form) -> HttpResponse:
    items, is_purge = request.POST.getlist("items"), form["action"] == "purge"
    if (
        is_purge
        and not form["confirmed"]
        and any(found := Waiting.objects.strangers(request.member, items))
    ):
        return _ask_before_purge(form, request.member, set(filter(None, found)))
    seen = {key: form[f"seen-{key}"] for key in items}
    done, problems = Waiting.objects.decide(
        request.member, items, form["action"], form["reason"], seen
    )
    if problems and not (done or is_purge):  # so that the ticks and the reason stay
        raise Conflict(" ".join(problems), "not_decided")
    if done and is_purge:
        messages.success(request, _("They are banned, and all that they did is being removed."))
    elif done or not problems:
        messages.success(request, _("Done, and logged.") if done else _("Nothing was changed."))
    for problem in problems:
        messages.error(request, problem)
    return HttpResponseRedirect(request.path)


@page("GET", "POST", role=SectionRole.MODERATOR)
def queue(request: Request) -> HttpResponse:
    form = Form(request)
    if form.submitted:
        with form:
            return _decide(request, form)
    return form.render(
        "moderation/queue.html",
        waiting=Waiting.objects.oldest(request.member, window(request)._replace(limit=PAGE_SIZE)),
        ticked=request.POST.getlist("items"),
        rings=Ring.objects.find(request.member) if request.member.is_staff else (),
    )


@page("POST", role=SectionRole.MODERATOR)
def approve(request: Request, kind: str, item_id: int) -> HttpResponse:
    Waiting.objects.approve(request.member, kind, item_id, seen=request.GET.get("seen", ""))
    messages.success(request, _("Done, and logged."))
    return go_back(request, path_to("queue"))
