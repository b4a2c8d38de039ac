from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Forbidden, Invalid
from yolonews.core.wording import Logged, Refused

REFUSALS = {
    "not_established": Refused(
        Forbidden, _("You can suggest changes once you have been here a little longer.")
    ),
    "nothing_suggested": Refused(Invalid, _("That is what the post says already.")),
}

LOG = {
    "dismissed_suggestions": Logged(
        _("%(actor)s dismissed suggestions for <a>post %(id)s</a>"), "post_by_id"
    )
}
