from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Conflict, Forbidden, NotFound
from yolonews.core.wording import Logged, Refused

REFUSALS = {
    "own_editor_open": Refused(
        Conflict,
        _("You have an editor open, and what you have not saved would be left out."),
        "locked",
    ),
    "part_gone": Refused(
        Conflict,
        _("Someone has moved or removed this paragraph. Save again to add your text at the end."),
    ),
    "no_such_article": Refused(NotFound, _("There is no such article.")),
    "no_such_revision": Refused(NotFound, _("There is no such revision.")),
    "outdated": Refused(Conflict, _("The article changed just now. Try again.")),
    "not_a_draft": Refused(Conflict, _("This article is no longer a draft.")),
    "not_a_diary": Refused(Conflict, _("Only a text post can become an article.")),
    "already_converted": Refused(Conflict, _("This diary has been made into an article already.")),
    "too_many_invited": Refused(Conflict, _("At most %(limit)s people can be invited.")),
    "being_reorganized": Refused(
        Conflict,
        _("%(holder)s is reorganizing the article, until %(until)s unless they keep typing."),
        "locked",
    ),
    "part_locked": Refused(
        Conflict,
        _("%(holder)s is editing this, until %(until)s unless they keep typing."),
        "locked",
    ),
    "other_part_locked": Refused(
        Conflict,
        _("%(holder)s is editing a part of the article, until %(until)s unless they keep typing."),
        "locked",
    ),
    "still_editing": Refused(
        Conflict,
        _("%(holder)s is still editing, and what they have not saved would be left out."),
        "locked",
    ),
    "not_your_lock": Refused(
        Forbidden, _("Only the author, editors and staff can break someone's lock.")
    ),
}

LOG = {
    "submitted_article": Logged(_("%(actor)s submitted <a>article %(id)s</a>"), "post_by_id"),
    "discarded_article": Logged(_("%(actor)s discarded <a>article %(id)s</a>"), "post_by_id"),
    "edited_article": Logged(_("%(actor)s edited <a>article %(id)s</a>"), "post_by_id"),
    "converted_diary": Logged(_("%(actor)s made a draft of <a>post %(id)s</a>"), "post_by_id"),
}

NOTICES = {
    "submitted_article": _("%(actor)s submitted the article."),
    "discarded_article": _("%(actor)s discarded the article."),
    "changed_byline": _("%(actor)s changed the byline."),
    "invited": _("%(actor)s invited %(member)s."),
    "broke_lock": _("%(actor)s broke a lock of %(member)s."),
}
