from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import NotFound
from yolonews.core.wording import Logged, Refused

REFUSALS = {
    "no_such_image": Refused(NotFound, _("There is no such image.")),
}

LOG = {
    "blocked_image": Logged(_("%(actor)s blocked <a>an image</a>")),
    "unblocked_image": Logged(_("%(actor)s unblocked <a>an image</a>")),
}
