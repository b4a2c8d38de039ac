from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Conflict, Invalid
from yolonews.core.wording import Refused

REFUSALS = {
    "mute_self": Refused(Invalid, _("You can't mute yourself."), field="value"),
    "too_many_mutes": Refused(Conflict, _("You can mute at most %(limit)s things.")),
}
