from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from accounts.http.pages import Request, go_back, page
from accounts.models import SectionRole, User
from posts.models import Post
from search.models import Search
from yolonews.core import clock
from yolonews.core.errors import Invalid
from yolonews.core.http import number_in
from yolonews.core.http.forms import Form
from yolonews.core.http.paths import path_to

from ..content.models import Content
from .models import Curation

SECTION = ":section"  # which no tag can be called
PIN_DAYS = (1, 3, 7, 14, 30, 90)
SLOW_SECONDS = (60, 300, 600, 1800, 3600, 14400)


def _act(form: Form, moderator: User, post_id: int) -> None:
    match form["action"] or form["value"]:
        case "merge":
            into = form["into"] or form["candidate"] or form.request.GET.get("into", "")
            Curation.objects.merge(moderator, post_id, into, form["reason"])
        case "unmerge":
            Curation.objects.unmerge(moderator, post_id)
        case "pin":
            days = number_in(form["days"])
            until = clock.as_datetime(clock.now() + days * clock.DAY) if days in PIN_DAYS else None
            in_section = form["tag"] == SECTION
            tag = "" if in_section else form["tag"]
            Curation.objects.pin(
                moderator, post_id, form["label"], tag, until, in_section=in_section
            )
        case "unpin":
            Curation.objects.unpin(moderator, post_id)
        case "slow":
            Curation.objects.set_slow_mode(moderator, post_id, number_in(form["seconds"]))
        case _:
            raise Invalid.of(action=_("Nothing was changed."))


def _places(post: Post, moderator: User) -> list[tuple[str, str]]:
    own = [(SECTION, post.section.shown_title)] if post.section else []
    shared = [("", _("Front page")), *zip(post.tags, post.tags, strict=True)]
    return own + shared * (moderator.is_staff and post.is_public)


@page("GET", "POST", role=SectionRole.MODERATOR)
def curate(request: Request, post_id: int) -> HttpResponse:
    post = Post.objects.get(post_id, request.member)
    Content.objects.get(request.member, "post", post.id)  # refuses one of another section
    form = Form(request, seconds=str(post.slow_seconds))
    if form.submitted:
        with form:
            _act(form, request.member, post.id)
            messages.success(request, _("Done, and logged."))
            return go_back(request, request.path)
    similar = (
        Search.objects.similar_to_title(post.title, language=post.language)
        if post.is_listed
        else []
    )
    return form.render(
        "moderation/curate.html",
        post=post,
        candidates=[
            other for other in similar if other.id != post.id and other.section == post.section
        ],
        places=_places(post, request.member),
        pin_days=PIN_DAYS,
        slow_seconds=SLOW_SECONDS,
    )


@page("POST", role=SectionRole.MODERATOR)
def set_official(request: Request, comment_id: int) -> HttpResponse:
    Curation.objects.set_official(request.member, comment_id, request.POST.get("value") != "0")
    return HttpResponseRedirect(path_to("comment", comment_id))
