from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Conflict, NotFound, NotSignedIn
from yolonews.core.wording import Refused

REFUSALS = {
    "token_revoked": Refused(
        Conflict, _("That token was made already, and has been revoked since. Make a new one.")
    ),
    "no_such_token": Refused(NotFound, _("There is no such token.")),
    "wrong_credentials": Refused(NotSignedIn, _("Wrong username or password.")),
    "two_factor_required": Refused(
        NotSignedIn, _("This account needs a code from its authenticator app.")
    ),
    "too_many_tokens": Refused(Conflict, _("You have %(count)s API tokens. Revoke one first.")),
}
