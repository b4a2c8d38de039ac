from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from accounts.http.pages import Request, page, window
from accounts.models import Role, User
from yolonews.core import languages
from yolonews.core.caching.pages import ANSWER_COOKIE
from yolonews.core.clock import DAY
from yolonews.core.errors import Conflict, Invalid
from yolonews.core.http import client_address, number_in, require_own_origin
from yolonews.core.http.forms import EditForm, Form
from yolonews.core.http.paths import path_to
from yolonews.core.wording import refusal

from ..models import Kind, Post
from .models import Poll


def typed_poll(form: Form) -> dict[str, Any]:
    return {
        "title": form["title"],
        "language": form["language"],
        "answers": [line for line in form["answers"].splitlines() if line.strip()],
    }


def edit_form(request: Request, poll: Poll) -> EditForm:
    answers: dict[str, Any] = {f"answer_{answer.id}": answer.text for answer in poll.answers}
    return EditForm(request, title=poll.post.title, language=poll.post.language, **answers)


def save(form: EditForm, editor: User, poll: Poll, seen: str = "") -> Poll:
    """Each answer has a field of its own, so that its votes stay with it. `more_answers` has new ones."""
    changes, lines = form.changed(*form.stored), form["more_answers"].splitlines()
    gone = [n for n in sorted(form.values) if n.startswith("answer_") and n not in form.stored]
    if orphans := [form[name] for name in gone if form[name] != form[f"was_{name}"]]:
        form.values["more_answers"] = "\n".join([*lines, *orphans]).strip()
        raise refusal("changed_meanwhile")
    edit: dict[str, Any] = {
        name: changes[name] for name in ("title", "language") if name in changes
    }
    if "answers" in form.values:
        edit["answers"] = typed_poll(form)["answers"]
    elif changes.keys() - edit.keys() or any(map(str.strip, lines)):
        kept = [(a.id, changes.get(f"answer_{a.id}", a.text)) for a in poll.answers]
        answers = [each for each in (*kept, *((None, line) for line in lines)) if each[1].strip()]
        edit |= {
            "answer_ids": [id_ for id_, _text in answers],
            "answers": [text for _id, text in answers],
        }
    return Poll.objects.edit(
        editor, poll.post.id, **edit, **form.pick("changed_answers"), seen=seen
    )


@page("GET", shared=True, private=True)
def polls(request: Request) -> HttpResponse:
    viewer, current = request.viewer, Poll.objects.current(request.viewer)
    posts = Post.objects.of_kind(Kind.POLL, viewer, part := window(request))
    if current and not part.cursor and current.post.id not in (post.id for post in posts):
        current = None  # the reader's filters have taken it out
    context = {
        "posts": posts,
        "poll": current and as_answered(request, current),
        "proposed": Poll.objects.proposed(viewer) if viewer else (),
    }
    return render(request, "posts/polls/list.html", context)


@page("GET", "POST", role=Role.MEMBER, private=False)
def propose(request: Request) -> HttpResponse:
    form = Form(request, language=languages.current().language)
    if form.submitted:
        with form:
            poll = Poll.objects.propose(
                request.member, **typed_poll(form), idempotency_key=form.idempotency_key
            )
            return HttpResponseRedirect(poll.post.workshop_path)
    return form.render("posts/polls/form.html")


@page("GET", "POST", private=True)
def workshop(request: Request, poll_id: int) -> HttpResponse:
    poll = Poll.objects.get(poll_id, request.viewer)
    form = edit_form(request, poll)
    if form.submitted and request.viewer:
        with form:
            edited = save(
                form, request.viewer, poll, "" if "was_title" in form.values else form["seen"]
            )
            messages.success(request, _("The poll is saved."))
            return HttpResponseRedirect(edited.post.path)
    elif poll.post.is_published and not poll.is_editable_by(request.viewer):
        return HttpResponseRedirect(poll.post.path)
    refused = form.refusal or getattr(request, "refused", [None])[0]
    is_overtaken = refused and refused.code == "changed_meanwhile"
    return form.render("posts/polls/form.html", poll=poll, is_overtaken=is_overtaken)


def as_answered(request: Request, poll: Poll) -> Poll:
    """A visitor's own answer is in their cookie."""
    if request.viewer or ANSWER_COOKIE not in request.COOKIES:
        return poll
    return poll.with_answer(number_in(request.COOKIES[ANSWER_COOKIE]))


def _count_answer(request: HttpRequest, poll_id: int) -> HttpResponse:
    viewer, answer_id = getattr(request, "viewer", None), number_in(request.POST.get("answer_id"))
    response = HttpResponseRedirect(path_to("post_by_id", poll_id))
    try:
        Poll.objects.answer(viewer, poll_id, answer_id, address=client_address(request))
    except (Conflict, Invalid) as refusal:
        messages.info(request, refusal.detail)
        return response
    messages.success(request, _("Your answer is counted."))
    if viewer is None:
        response.set_cookie(ANSWER_COOKIE, str(answer_id), 90 * DAY, httponly=True, samesite="Lax")
    return response


@csrf_exempt
@page("POST")
def answer(request: Request, poll_id: int) -> HttpResponse:
    if request.viewer:
        return csrf_protect(_count_answer)(request, poll_id)
    require_own_origin(request)
    return _count_answer(request, poll_id)
