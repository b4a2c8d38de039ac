from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Conflict, Forbidden, NotFound
from yolonews.core.wording import Logged, Refused

REFUSALS = {
    "no_such_board": Refused(NotFound, _("There is no such board.")),
    "no_such_message": Refused(NotFound, _("There is no such message.")),
    "already_sent": Refused(Conflict, _("That message was sent already.")),
    "board_closed": Refused(Forbidden, _("This board is closed.")),
    "too_many_boards": Refused(Conflict, _("There can be at most %(limit)s event boards.")),
}

LOG = {
    "opened_board": Logged(_("%(actor)s opened the board <a>%(name)s</a>"), "board"),
    "closed_board": Logged(_("%(actor)s closed the board <a>%(name)s</a>"), "board"),
}

NOTICES = {
    "opened_board": _("%(actor)s opened this board."),
    "closed_board": _("%(actor)s closed this board."),
}
