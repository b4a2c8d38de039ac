from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from accounts.http.pages import Request, page, window
from accounts.models import Role
from yolonews.core.errors import Conflict, Invalid
from yolonews.core.http import client_address, number_in, require_own_origin
from yolonews.core.http.forms import Form
from yolonews.core.http.paths import path_to

from ..models import Kind, Post
from .models import Poll


def _typed(form: Form) -> dict[str, Any]:
    return {
        "title": form["title"],
        "answers": [line for line in form["answers"].splitlines() if line.strip()],
    }


@page("GET", shared=True, private=True)
def polls(request: Request) -> HttpResponse:
    viewer = request.viewer
    context = {
        "poll": Poll.objects.current(viewer),
        "posts": Post.objects.of_kind(Kind.POLL, viewer, window(request)),
        "proposed": Poll.objects.proposed(viewer) if viewer else (),
    }
    return render(request, "posts/polls/list.html", context)


@page("GET", "POST", role=Role.MEMBER, private=False)
def propose(request: Request) -> HttpResponse:
    form = Form(request)
    if form.submitted:
        with form:
            poll = Poll.objects.propose(
                request.member, **_typed(form), idempotency_key=form.idempotency_key
            )
            return HttpResponseRedirect(poll.post.workshop_path)
    return form.render("posts/polls/form.html")


@page("GET", "POST", private=True)
def workshop(request: Request, poll_id: int) -> HttpResponse:
    poll = Poll.objects.get(poll_id, request.viewer)
    form = Form(
        request, title=poll.post.title, answers="\n".join(answer.text for answer in poll.answers)
    )
    if form.submitted and request.viewer:
        with form:
            edited = Poll.objects.edit(request.viewer, poll_id, **_typed(form))
            messages.success(request, "The poll is saved.")
            return HttpResponseRedirect(edited.post.path)
    elif poll.post.is_published and not poll.is_editable_by(request.viewer):
        return HttpResponseRedirect(poll.post.path)
    return form.render("posts/polls/form.html", poll=poll)


def _count_answer(request: HttpRequest, poll_id: int) -> HttpResponse:
    viewer = getattr(request, "viewer", None)
    try:
        Poll.objects.answer(
            viewer,
            poll_id,
            number_in(request.POST.get("answer_id")),
            address=client_address(request),
        )
        messages.success(request, "Your answer is counted.")
    except (Conflict, Invalid) as refusal:
        messages.info(request, refusal.detail)
    return HttpResponseRedirect(path_to("post_by_id", poll_id))


@csrf_exempt
@page("POST")
def answer(request: Request, poll_id: int) -> HttpResponse:
    if request.viewer:
        return csrf_protect(_count_answer)(request, poll_id)
    require_own_origin(request)
    return _count_answer(request, poll_id)
