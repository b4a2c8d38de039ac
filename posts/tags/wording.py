from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Conflict, Invalid, NotFound
from yolonews.core.wording import Logged, Refused

REFUSALS = {
    "no_such_tag": Refused(NotFound, _("There is no such tag.")),
    "tag_is_synonym": Refused(Conflict, _("“%(tag)s” is a synonym of “%(other)s”.")),
    "tag_is_taken": Refused(
        Invalid,
        _("“%(tag)s” is another tag, or its synonym. Merge that tag instead."),
        field="synonyms",
    ),
    "too_many_tags": Refused(Invalid, _("You can follow at most %(limit)s tags.")),
}

LOG = {
    "changed_tag": Logged(_("%(actor)s changed the tag <a>%(name)s</a>"), "tag"),
    "merged_tag": Logged(_("%(actor)s moved the tag %(tag)s to <a>%(name)s</a>"), "tag"),
}
