from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Conflict, Forbidden
from yolonews.core.wording import Refused

REFUSALS = {
    "self_follow": Refused(Forbidden, _("Your own posts are always in your timeline.")),
    "too_many_follows": Refused(Conflict, _("You can follow at most %(limit)s people.")),
}
