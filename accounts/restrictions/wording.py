from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Forbidden
from yolonews.core.wording import Refused

REFUSALS = {
    "blocked": Refused(Forbidden, _("You can't comment or edit articles until %(until)s.")),
    "blocked_for_good": Refused(Forbidden, _("You can't comment or edit articles."), "blocked"),
    "plonked": Refused(Forbidden, _("You can't write on boards until %(until)s.")),
    "plonked_for_good": Refused(Forbidden, _("You can't write on boards."), "plonked"),
}
