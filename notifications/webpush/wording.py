from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Conflict
from yolonews.core.wording import Refused

REFUSALS = {
    "too_many_subscriptions": Refused(
        Conflict, _("At most %(limit)s devices can get notifications.")
    )
}
