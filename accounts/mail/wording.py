from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import NotFound
from yolonews.core.wording import Refused

REFUSALS = {
    "link_expired": Refused(NotFound, _("This link has been used or has expired."), "link_expired"),
}
