from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Conflict
from yolonews.core.wording import Refused

REFUSALS = {
    "two_factor_on": Refused(Conflict, _("Two-factor sign-in is on already.")),
}
