from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Conflict, NotFound
from yolonews.core.wording import Refused

REFUSALS = {
    "no_such_mail_draft": Refused(
        NotFound, _("You have no such reply waiting. It may have been sent or discarded already.")
    ),
    "too_many_mail_drafts": Refused(
        Conflict,
        _("%(limit)s of your replies wait in your inbox on the site. Send or discard those first."),
    ),
}
