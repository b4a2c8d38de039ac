from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Conflict, NotFound
from yolonews.core.wording import Logged, Refused

REFUSALS = {
    "no_such_page": Refused(NotFound, _("There is no such page.")),
    "too_many_pages": Refused(Conflict, _("There can be at most %(limit)s pages.")),
}

LOG = {
    "changed_page": Logged(_("%(actor)s changed the page <a>%(name)s</a>"), "page"),
    "deleted_page": Logged(_("%(actor)s deleted the page <a>%(name)s</a>")),
}
