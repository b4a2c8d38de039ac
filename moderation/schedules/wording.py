from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Conflict, NotFound
from yolonews.core.wording import Logged, Refused

REFUSALS = {
    "no_such_schedule": Refused(NotFound, _("There is no such schedule.")),
    "too_many_schedules": Refused(Conflict, _("There can be at most %(limit)s recurring posts.")),
}

LABELS = {"starts_at": _("The first one")}

LOG = {
    "added_schedule": Logged(_("%(actor)s set up <a>a recurring post</a>")),
    "removed_schedule": Logged(_("%(actor)s ended <a>a recurring post</a>")),
}
