from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Conflict, NotFound
from yolonews.core.wording import Logged, Refused

REFUSALS = {
    "no_such_redirect": Refused(NotFound, _("There is no such redirect.")),
    "too_many_redirects": Refused(Conflict, _("There can be at most %(limit)s redirects.")),
}

LOG = {"changed_redirects": Logged(_("%(actor)s changed <a>the redirects</a>"))}
