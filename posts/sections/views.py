from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.feed_address.models import FeedKey
from accounts.http.pages import Request, go_back, page, window
from accounts.models import Role
from yolonews.core.http import never_store
from yolonews.core.http.forms import Form
from yolonews.core.http.paths import path_to
from yolonews.core.text.validation import clean_choice, validated

from ..lists.models import Front
from ..lists.rendering import post_rows, render_list
from ..models import Post
from .models import Section
from .people import People
from .rendering import section_heading

CHOICES = ("follow", "unfollow", "mute", "unmute", "ask", "unask", "leave")


@page("GET", shared=True)
def index(request: Request) -> HttpResponse:
    viewer = request.viewer
    context = {
        "sections": Section.objects.directory(request.visit.versions).known_to(viewer),
        "followed": People.objects.followed_ids(viewer) if viewer else (),
        "muted": People.objects.muted_ids(viewer) if viewer else (),
    }
    return render(request, "posts/sections/index.html", context)


def _elsewhere(request: Request, name: str, section: Section) -> HttpResponse | None:
    """For a former name, or someone who may only ask to join."""
    if name != section.name:  # not for good, since the section may take that name back
        return HttpResponseRedirect(request.get_full_path().replace(f"/in/{name}", section.path, 1))
    if request.viewer and not section.admits(request.viewer):
        context = {
            "section": section,
            "has_asked": People.objects.has_asked(request.viewer, section),
        }
        return render(request, "posts/sections/door.html", context)
    return None


def _feed(request: Request, section: Section, sort: str) -> tuple[str, ...]:
    """Its route and arguments. A feed reader can't sign in, so what is not public takes the member's secret."""
    if section.is_public and not request.visit.site.is_for_members:
        return ("section_feed" if sort == "top" else "section_latest_feed", section.name)
    if request.viewer and request.viewer.feed_nonce:
        return ("private_section_feed", FeedKey(request.viewer).secret, section.name)
    return ()


def _choices(request: Request, section: Section) -> list[bool]:
    return People.objects.choices(request.viewer, section) if request.viewer else [False, False]


def _stored_if_public(section: Section, response: HttpResponse) -> HttpResponse:
    return response if section.is_public else never_store(response)


def _render_list(
    request: Request, section: Section, front: Front, sort: str, period: str = ""
) -> HttpResponse:
    viewer = request.viewer
    tab = path_to("section_best_of_the_week", section.name) if period else request.path
    heading = section_heading(request.visit, section, tab, front.is_followed, front.is_muted)
    response = render_list(
        request,
        "posts/sections/list.html",
        front.posts,
        {"heading": heading, "pins": post_rows(front.pins, viewer)},
        section=section,
        period=period,
        feed=_feed(request, section, sort) if sort in ("top", "latest") else (),
        is_muted=front.is_muted,
        takes_posts=not viewer or section.takes_posts_from(viewer),
    )
    return _stored_if_public(section, response)


@page("GET", shared=True)
def top(request: Request, name: str) -> HttpResponse:
    section = Section.objects.known_as(name, request.viewer, versions := request.visit.versions)
    if response := _elsewhere(request, name, section):
        return response
    front = Front.objects.read(request.viewer, window(request), versions, section)
    return _render_list(request, section, front, "top")


@page("GET", shared=True)
def ordered(request: Request, name: str, sort: str, period: str = "week") -> HttpResponse:
    section = Section.objects.known_as(name, request.viewer, request.visit.versions)
    if response := _elsewhere(request, name, section):
        return response
    posts = Post.objects.in_order(sort, period, request.viewer, window(request), section)
    is_followed, is_muted = _choices(request, section)
    front = Front(posts, is_followed=is_followed, is_muted=is_muted)
    return _render_list(request, section, front, sort, period if sort == "best" else "")


@page("GET")
def about(request: Request, name: str) -> HttpResponse:
    section = Section.objects.known_as(name, request.viewer, request.visit.versions)
    if response := _elsewhere(request, name, section):
        return response
    is_followed, is_muted = _choices(request, section)
    context = {
        "section": section,
        "is_followed": is_followed,
        "is_muted": is_muted,
        "rules": Section.objects.shown_rules(section),
        "moderators": People.objects.moderators(section),
    }
    return _stored_if_public(section, render(request, "posts/sections/about.html", context))


@page("POST", role=Role.MEMBER)
def choose(request: Request, name: str) -> HttpResponse:
    member, form = request.member, Form(request)
    section = Section.objects.known_as(name, member)
    choice = validated("value", clean_choice, form["value"], _("action"), CHOICES)
    if choice == "leave":
        if not form["confirmed"]:
            consequence = _("To come back, you will need one of its moderators.")
            return form.ask_first(_("Leave this section?"), [consequence], _("Leave"), section.path)
        People.objects.set_member(member, section, member, False)
        messages.success(request, _("You have left it."))
        return HttpResponseRedirect(path_to("sections"))
    people = People.objects
    act = {"follow": people.set_followed, "mute": people.set_muted, "ask": people.set_asking}
    act[choice.removeprefix("un")](member, section, not choice.startswith("un"))
    return go_back(request, section.path)
