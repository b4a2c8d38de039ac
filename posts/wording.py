from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from yolonews.core.errors import Conflict, Forbidden, NotFound, Throttled
from yolonews.core.wording import Logged, Refused

REFUSALS = {
    "post_merged": Refused(Conflict, _("This post has been merged into another.")),
    "changed_meanwhile": Refused(
        Conflict, _("It was changed after you opened it. Read it again, and then decide.")
    ),
    "no_such_post": Refused(NotFound, _("There is no such post.")),
    "deleted": Refused(Forbidden, _("It has been deleted.")),
    "thread_locked": Refused(Forbidden, _("This thread is locked."), "locked"),
    "delete_unpublished": Refused(
        Forbidden,
        _("An unpublished article is discarded in the newsroom, not deleted."),
        "unpublished",
    ),
    "duplicate_url": Refused(
        Conflict, _("This link was posted recently. Join the discussion there.")
    ),
    "held_link": Refused(
        Conflict,
        _("Someone has already submitted this link, and it waits for a moderator’s approval."),
        "duplicate_url",
    ),
    "removed_link": Refused(
        Forbidden,
        _(
            "Moderators removed a post with this link, so it can't be submitted again until %(until)s."
        ),
    ),
    "submitted_recently": Refused(
        Throttled, _("You posted a moment ago. You can submit again in %(wait)s.")
    ),
    "already_published": Refused(
        Conflict, _("It has been published meanwhile."), field="publish_at"
    ),
    "too_many_scheduled": Refused(
        Conflict, _("At most %(limit)s posts can wait for their time."), field="publish_at"
    ),
    "scheduled_too_close": Refused(
        Conflict,
        _("Another post of yours is scheduled too close to that time."),
        field="publish_at",
    ),
    "corrected_title": Refused(
        Forbidden,
        _("A moderator has corrected the title, so only staff can change that now."),
        "corrected",
        field="title",
    ),
    "corrected_url": Refused(
        Forbidden,
        _("A moderator has corrected the link, so only staff can change that now."),
        "corrected",
        field="url",
    ),
    "corrected_tags": Refused(
        Forbidden,
        _("A moderator has corrected the tags, so only staff can change that now."),
        "corrected",
        field="tags",
    ),
    "corrected_answers": Refused(
        Forbidden,
        _("A moderator has corrected the answers, so only staff can change that now."),
        "corrected",
        field="answers",
    ),
}

LOG = {
    "edited_post": Logged(_("%(actor)s edited <a>post %(id)s</a>"), "post_by_id"),
}

LABELS = {
    "held": pgettext_lazy("state of an article", "held"),
    "post": pgettext_lazy("kind of thing", "post"),
    "comment": pgettext_lazy("kind of thing", "comment"),
    "message": pgettext_lazy("kind of thing", "message"),
    "link": pgettext_lazy("kind of thing", "link"),
    "diary": pgettext_lazy("kind of thing", "diary"),
    "news": pgettext_lazy("kind of thing", "news"),
    "poll": pgettext_lazy("kind of thing", "poll"),
    "draft": pgettext_lazy("state of an article", "draft"),
    "candidate": pgettext_lazy("state of an article", "candidate"),
    "published": pgettext_lazy("state of an article", "published"),
    "refused": pgettext_lazy("state of an article", "refused"),
    "discarded": pgettext_lazy("state of an article", "discarded"),
    "title": pgettext_lazy("field", "title"),
    "text": pgettext_lazy("field", "text"),
    "url": pgettext_lazy("field", "link"),
    "tags": pgettext_lazy("field", "tags"),
    "reason": pgettext_lazy("field", "reason"),
    "name": pgettext_lazy("field", "name"),
    "about": pgettext_lazy("field", "about"),
    "answers": pgettext_lazy("field", "answers"),
}
