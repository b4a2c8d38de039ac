from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Conflict, Forbidden, Invalid
from yolonews.core.wording import Logged, Refused

REFUSALS = {
    "in_another_section": Refused(
        Conflict, _("They are not in the same section. Move one of them first."), "cannot_merge"
    ),
    "too_many_duplicates": Refused(Conflict, _("A post can have at most %(limit)s duplicates.")),
    "cannot_merge": Refused(
        Invalid,
        _("Only a link or a diary can be merged, and only into another post."),
        field="into",
    ),
    "has_duplicates": Refused(
        Conflict, _("Other posts are merged into this one. Merge the other way round.")
    ),
    "too_many_pins": Refused(Conflict, _("A site can have at most %(limit)s pins.")),
    "not_by_staff": Refused(Forbidden, _("Only a comment by staff can be official.")),
}

LOG = {
    "merged_post": Logged(
        _("%(actor)s merged post %(other)s with its duplicate, <a>post %(id)s</a>"), "post_by_id"
    ),
    "unmerged_post": Logged(_("%(actor)s undid the merging of <a>post %(id)s</a>"), "post_by_id"),
    "pinned_post": Logged(_("%(actor)s pinned <a>post %(id)s</a>"), "post_by_id"),
    "unpinned_post": Logged(_("%(actor)s unpinned <a>post %(id)s</a>"), "post_by_id"),
    "slowed_post": Logged(_("%(actor)s turned slow mode on for <a>post %(id)s</a>"), "post_by_id"),
    "unslowed_post": Logged(
        _("%(actor)s turned slow mode off for <a>post %(id)s</a>"), "post_by_id"
    ),
    "set_official": Logged(_("%(actor)s marked as official <a>comment %(id)s</a>"), "comment"),
    "unset_official": Logged(
        _("%(actor)s took the official mark from <a>comment %(id)s</a>"), "comment"
    ),
}
