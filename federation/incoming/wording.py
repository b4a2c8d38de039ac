from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Forbidden, Throttled
from yolonews.core.wording import Refused

REFUSALS = {
    "host_not_allowed": Refused(Forbidden, _("This site doesn't federate with that host.")),
    "host_is_full": Refused(Forbidden, _("That host has used up its room on this site.")),
    "lane_is_full": Refused(
        Throttled,
        _("Too much from your host waits to be handled. Try again in %(wait)s."),
        "throttled",
    ),
}
