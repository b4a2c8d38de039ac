from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from accounts.http.pages import Request, page
from accounts.models import Role
from posts.comments.models import Comment
from yolonews.core.http.forms import Form
from yolonews.core.http.paths import path_to

from .models import MailDraft


@page("GET", "POST", role=Role.MEMBER)
def review(request: Request, draft_id: str) -> HttpResponse:
    draft = MailDraft.objects.get(request.member, draft_id)
    form = Form(request, text=draft.text)
    if form.submitted:
        with form:
            sent = MailDraft.objects.confirm(request.member, draft.id, form["text"])
            return HttpResponseRedirect(
                sent.path_in_thread if isinstance(sent, Comment) else sent.path
            )
    return form.render("notifications/mail_drafts/review.html", draft=draft)


@page("POST", role=Role.MEMBER)
def discard(request: Request, draft_id: str) -> HttpResponse:
    MailDraft.objects.discard(request.member, draft_id)
    messages.success(request, _("The reply is discarded."))
    return HttpResponseRedirect(path_to("inbox"))
