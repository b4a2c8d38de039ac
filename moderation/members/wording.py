from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Conflict
from yolonews.core.wording import Logged, Refused

REFUSALS = {
    "address_taken": Refused(Conflict, _("That is the address of %(name)s."), field="email"),
    "no_address": Refused(Conflict, _("They have no confirmed address. Give them one first.")),
}

LOG = {
    "helped_user": Logged(_("%(actor)s looked after the account of <a>%(name)s</a>"), "user"),
    "saw_address": Logged(_("%(actor)s looked up their address")),
    "changed_address": Logged(_("%(actor)s changed their address")),
    "ended_two_factor": Logged(_("%(actor)s turned their two-factor sign-in off")),
    "sent_reset": Logged(_("%(actor)s sent them a link to reset their password")),
}
