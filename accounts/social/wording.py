from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Conflict, NotFound
from yolonews.core.wording import Refused

REFUSALS = {
    "no_such_identity": Refused(NotFound, _("There is no such linked identity.")),
    "identity_taken": Refused(Conflict, _("That identity is linked to an account here already.")),
    "provider_linked": Refused(Conflict, _("Unlink your other identity at this provider first.")),
    "last_way_in": Refused(Conflict, _("Set a password first, or you could not sign in again.")),
}
