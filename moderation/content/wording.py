from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from yolonews.core.errors import Forbidden
from yolonews.core.http.paths import path_to
from yolonews.core.text import formats
from yolonews.core.wording import Facts, Logged, Refused


def _with_field_names(facts: Facts) -> Facts:
    names = {
        "title": pgettext("edited the … of a post", "title"),
        "url": pgettext("edited the … of a post", "link"),
        "tags": pgettext("edited the … of a post", "tags"),
    }
    return facts | {"fields": formats.listed(names[field] for field in facts["fields"])}


def _message_path(facts: Facts) -> str:
    return path_to("moderate_item", "message", facts["id"])


REFUSALS = {
    "case_for_staff": Refused(
        Forbidden, _("Reports about a moderator are for the site's staff."), "own_case"
    ),
    "edited_elsewhere": Refused(
        Forbidden, _("Articles and polls are edited on their own pages."), "reviewed"
    ),
}

LOG = {
    "corrected_post": Logged(
        _("%(actor)s edited the %(fields)s of <a>post %(id)s</a>"),
        "post_by_id",
        prepare=_with_field_names,
    ),
    "gave_headline": Logged(_("%(actor)s gave the headline to <a>post %(id)s</a>"), "post_by_id"),
    "took_headline": Logged(_("%(actor)s took the headline from <a>post %(id)s</a>"), "post_by_id"),
    "moved_post": Logged(_("%(actor)s moved <a>post %(id)s</a>"), "post_by_id"),
    "locked_post": Logged(_("%(actor)s locked <a>post %(id)s</a>"), "post_by_id"),
    "unlocked_post": Logged(_("%(actor)s unlocked <a>post %(id)s</a>"), "post_by_id"),
    "removed_post": Logged(_("%(actor)s removed <a>post %(id)s</a>"), "post_by_id"),
    "restored_post": Logged(_("%(actor)s restored <a>post %(id)s</a>"), "post_by_id"),
    "removed_comment": Logged(_("%(actor)s removed <a>comment %(id)s</a>"), "comment"),
    "restored_comment": Logged(_("%(actor)s restored <a>comment %(id)s</a>"), "comment"),
    "removed_message": Logged(
        _("%(actor)s removed <a>message %(id)s</a>"), staff_path=_message_path
    ),
    "restored_message": Logged(
        _("%(actor)s restored <a>message %(id)s</a>"), staff_path=_message_path
    ),
    "upheld_post": Logged(_("%(actor)s upheld reports about <a>a post</a>")),
    "upheld_comment": Logged(_("%(actor)s upheld reports about <a>a comment</a>")),
    "upheld_message": Logged(_("%(actor)s upheld reports about <a>a message</a>")),
}
