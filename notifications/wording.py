from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import NotFound
from yolonews.core.wording import Refused

REFUSALS = {"no_such_notification": Refused(NotFound, _("There is no such notification."))}
