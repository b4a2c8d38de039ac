from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Conflict, NotFound
from yolonews.core.wording import Refused

REFUSALS = {
    "no_such_invitation": Refused(NotFound, _("This invitation has been used or has expired.")),
    "too_many_invitations": Refused(
        Conflict, _("You can have at most %(limit)s open invitations.")
    ),
}
