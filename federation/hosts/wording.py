from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import NotFound
from yolonews.core.wording import Logged, Refused

REFUSALS = {"no_such_host": Refused(NotFound, _("This site knows nothing of that host."))}

LOG = {
    "blocked_host": Logged(_("%(actor)s blocked the server <a>%(host)s</a>")),
    "allowed_host": Logged(_("%(actor)s allowed the server <a>%(host)s</a>")),
    "forgot_host": Logged(_("%(actor)s dropped the rule for the server <a>%(host)s</a>")),
    "blocked_hosts": Logged(_("%(actor)s blocked <a>a list of servers (%(count)s)</a>")),
}
