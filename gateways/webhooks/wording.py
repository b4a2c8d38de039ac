from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Conflict, NotFound
from yolonews.core.wording import Logged, Refused

REFUSALS = {
    "no_such_webhook": Refused(NotFound, _("There is no such webhook.")),
    "too_many_webhooks": Refused(Conflict, _("There can be at most %(limit)s webhooks.")),
}

LOG = {
    "added_webhook": Logged(_("%(actor)s added <a>webhook %(id)s</a>")),
    "removed_webhook": Logged(_("%(actor)s removed <a>webhook %(id)s</a>")),
}
