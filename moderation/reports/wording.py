from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Forbidden
from yolonews.core.wording import Logged, Refused

REFUSALS = {
    "own_case": Refused(Forbidden, _("This is about you, so someone else on the staff decides it."))
}

LOG = {
    "dismissed_post": Logged(_("%(actor)s dismissed reports about <a>a post</a>")),
    "dismissed_comment": Logged(_("%(actor)s dismissed reports about <a>a comment</a>")),
    "dismissed_message": Logged(_("%(actor)s dismissed reports about <a>a message</a>")),
    "dismissed_private": Logged(_("%(actor)s dismissed reports about <a>a private message</a>")),
    "upheld_private": Logged(_("%(actor)s upheld reports about <a>a private message</a>")),
    "dismissed_user": Logged(_("%(actor)s dismissed reports about <a>a user</a>")),
}
