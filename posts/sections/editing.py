"""The pages on which admins set a section up, and its moderators keep its list."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from accounts.http.pages import Request, page, window
from accounts.models import Role, SectionRole, User
from yolonews.core.errors import Invalid, NotFound
from yolonews.core.http import number_in
from yolonews.core.http.forms import EditForm, Form
from yolonews.core.http.paths import path_to
from yolonews.core.languages import catalogs
from yolonews.core.text.validation import clean_choice, validated

from ..models import Post
from .models import SWITCHES, WORDS, Section, Visibility, is_wider
from .people import People

FIELDS = ("name", "icon", "visibility", *WORDS)
ACTIONS = ("accept", "reject", "add", "drop", "appoint", "dismiss", "bar", "unbar")


def who_will_read(section: Section | None, posts: int, comments: int) -> list[str]:
    """For asking first. `section` is the place as it will be."""
    counts = _("Posts: %(posts)s. Comments: %(comments)s.") % {"posts": posts, "comments": comments}
    if section is None or section.is_public:
        return [counts, _("Anyone will be able to read them, and copies can't be recalled.")]
    if section.visibility is Visibility.MEMBERS:
        return [counts, _("Every member will be able to read them.")]
    return [
        counts,
        _("All who are on the list of %(name)s will be able to read them.")
        % {"name": section.shown_title},
    ]


@page("GET", "POST", role=Role.ADMIN)
def create(request: Request) -> HttpResponse:
    tag = request.GET.get("from_tag", "")
    form = Form(request, visibility="public", on_front="1", from_tag=tag, name=tag, title=tag)
    if form.submitted:
        with form:
            fields = form.pick(*FIELDS, *SWITCHES, "from_tag")
            if form["from_tag"].strip() and not form["confirmed"]:
                consequences = [
                    _("Posts that move into the section and lose the tag: up to %(count)s.")
                    % {"count": Post.objects.count_tagged(form["from_tag"])},
                    _("They can be moved back only one by one."),
                ]
                return form.ask_first(
                    _("Turn this tag into a section?"),
                    consequences,
                    _("Make the section"),
                    request.get_full_path(),
                )
            made = Section.objects.create(
                request.member, **fields, idempotency_key=form.idempotency_key
            )
            return HttpResponseRedirect(made.path)
    return form.render("posts/sections/form.html")


@page("GET", "POST", role=Role.ADMIN)
def edit(request: Request, name: str) -> HttpResponse:
    section = Section.objects.named(name, request.member)
    stored: dict[str, Any] = vars(section) | {
        "rules": Section.objects.rules(section).get("rules", "")
    }
    form = EditForm(
        request,
        **{field: str(stored[field]) for field in FIELDS},
        **{field: "1" * stored[field] for field in SWITCHES},
    )
    if form.submitted:
        with form:
            changes = form.changed(*FIELDS, *SWITCHES)
            wanted = validated(
                "visibility", clean_choice, form["visibility"], _("choice"), Visibility
            )
            changed = replace(section, visibility=Visibility(wanted))
            if (
                is_wider(changed, section)
                and not form["confirmed"]
                and any(size := Section.objects.size(section))
            ):
                return form.ask_first(
                    _("Open this section?"),
                    who_will_read(changed, *size),
                    _("Open it"),
                    request.path,
                )
            section = Section.objects.update(request.member, section, **changes)
            messages.success(request, _("Saved."))
            return HttpResponseRedirect(path_to("edit_section", section.name))
    return form.render("posts/sections/form.html", section=section)


@page("GET", "POST", role=Role.ADMIN)
def translate(request: Request, name: str, code: str) -> HttpResponse:
    section = Section.objects.named(name, request.member)
    if code not in catalogs.available():
        raise NotFound(_("This site doesn't offer that language."))
    form = EditForm(
        request, **dict.fromkeys(WORDS, "") | Section.objects.translations(section).get(code, {})
    )
    if form.submitted:
        with form:
            Section.objects.update(
                request.member, section, translations={code: form.changed(*WORDS)}
            )
            messages.success(request, _("Saved."))
            return HttpResponseRedirect(request.path)
    return form.render("posts/sections/form.html", section=section, code=code)


def _act(form: Form, actor: User, section: Section) -> None:
    """A row's button names its action and member in the address, and a form in its fields."""
    asked = form.values | form.request.GET.dict()
    action = validated("action", clean_choice, asked.get("action", ""), _("action"), ACTIONS)
    field = "barred" if action == "bar" else "username"
    if not (user := User.objects.find(name := asked.get(field, "").strip().removeprefix("@"))):
        raise Invalid.of(**{field: _("Nobody here is called %(name)s.") % {"name": name[:50]}})
    if action in ("add", "drop"):
        People.objects.set_member(actor, section, user, action == "add")
    elif action in ("accept", "reject"):
        People.objects.set_member(actor, section, user, action == "accept", as_answer=True)
    elif action in ("appoint", "dismiss"):
        People.objects.set_moderator(actor, section, user, action == "appoint")
    elif action == "bar":
        People.objects.bar(actor, section, user, number_in(form["days"]), form["reason"])
    else:
        People.objects.unbar(actor, section, user)


@page("GET", "POST", role=SectionRole.MODERATOR)
def people(request: Request, name: str) -> HttpResponse:
    member = request.member
    section, form = Section.objects.named(name, member), Form(request, days="7")
    if form.submitted:
        with form:
            _act(form, member, section)
            messages.success(request, _("Saved."))
            stays = section.is_moderated_by(User.objects.get(member.id))
            return HttpResponseRedirect(request.path if stays else path_to("sections"))
    return form.render(
        "posts/sections/people.html",
        section=section,
        requests=People.objects.requests(member, section),
        members=People.objects.members(member, section, window(request)),
        moderators=People.objects.moderators(section),
        bars=People.objects.bars(member, section),
    )
