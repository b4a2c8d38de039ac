from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from accounts.http.pages import Request, page
from accounts.models import SectionRole, User
from posts.lists.models import Front
from posts.models import Post
from posts.sections.editing import who_will_read
from posts.sections.models import Section, is_wider
from yolonews.core.http.forms import EditForm
from yolonews.core.text.validation import checked_reason, clean_choice, validated

from ..reports.models import Case
from ..targets import Target, checked_explanation
from .models import Content

ACTIONS = ("remove", "restore")
POST_ACTIONS = (*ACTIONS, "lock", "unlock", "feature", "unfeature", "edit")


def _act(form: EditForm, moderator: User, target: Target) -> bool:
    """Whichever button was pressed, corrections are saved too. False if there was nothing to do."""
    action, reason = form["action"], checked_reason(form["reason"])
    validated(
        "action",
        clean_choice,
        action,
        _("action"),
        POST_ACTIONS if target.kind == "post" else ACTIONS,
    )
    checked_explanation(form["explanation"])
    corrections = form.changed("title", "url", "tags", "section") if target.kind == "post" else {}
    # These two would be refused, and then nothing must be saved.
    is_doomed = action in ("lock", "feature") and not getattr(target.item, "is_listed", False)
    if corrections and not is_doomed:
        Content.objects.edit_post(moderator, target.id, **corrections, reason=reason)
    if action in ACTIONS:
        is_changed = Content.objects.set_removed(
            moderator,
            target.kind,
            target.id,
            action == "remove",
            reason,
            form["explanation"],
            bool(form["keep_comments"]),
        )
        return is_changed or bool(corrections)
    if action in ("lock", "unlock"):
        Content.objects.set_locked(moderator, target.id, action == "lock", reason)
    elif action in ("feature", "unfeature"):
        Content.objects.set_headline(moderator, target.id, action == "feature", reason)
    return action != "edit" or bool(corrections)


def _ask_before_opening(form: EditForm, moderator: User, post: Post) -> HttpResponse | None:
    if form["confirmed"] or not form.changed("section"):
        return None
    if not is_wider(chosen := Section.objects.chosen(form["section"], moderator), post.section):
        return None
    consequences = who_will_read(chosen, 1 + len(post.merged_ids), post.comment_count)
    question = _("Move this post to where others can read it?")
    return form.ask_first(question, consequences, _("Move it"), form.request.path)


@page("GET", "POST", role=SectionRole.MODERATOR)
def item(request: Request, kind: str, item_id: int) -> HttpResponse:
    target = Content.objects.get(request.member, kind, item_id)
    post = target.item if isinstance(target.item, Post) else None
    form = EditForm(
        request,
        title=target.title,
        url=target.url or "",
        tags=" ".join(post.tags if post else ()),
        section=(post and post.section_name) or "",
    )
    if form.submitted:
        with form:
            if post and (question := _ask_before_opening(form, request.member, post)):
                return question
            is_done = _act(form, request.member, target)
            messages.success(
                request, _("Done, and logged.") if is_done else _("Nothing was changed.")
            )
            if form["action"] == "restore" and getattr(
                Content.objects.get(request.member, kind, item_id).item, "held", False
            ):
                messages.success(
                    request, _("It is no longer removed, and waits for approval again.")
                )
            return HttpResponseRedirect(target.desk_path)
    return form.render(
        "moderation/item.html",
        target=target,
        post=post,
        sections=[s for s in Section.objects.directory().sections if s.admits(request.member)],
        case=Case.objects.about(request.member, kind, item_id),
        headline=Front.objects.read().headline,
    )
