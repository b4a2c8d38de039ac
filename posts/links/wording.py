from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import NotFound
from yolonews.core.wording import Logged, Refused

REFUSALS = {
    "no_such_link": Refused(NotFound, _("There is no such link.")),
    "no_such_language": Refused(NotFound, _("There is no such language.")),
}

LOG = {
    "set_language": Logged(_("%(actor)s set the language <a>%(code)s</a>")),
    "dropped_language": Logged(_("%(actor)s dropped the language <a>%(code)s</a>")),
}
