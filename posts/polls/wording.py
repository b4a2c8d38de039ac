from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Conflict, Forbidden, Invalid, NotFound
from yolonews.core.wording import Logged, Refused

REFUSALS = {
    "no_such_poll": Refused(NotFound, _("There is no such poll.")),
    "no_such_answer": Refused(Invalid, _("Choose one of the answers."), field="answer_id"),
    "poll_closed": Refused(Forbidden, _("This poll is not taking answers.")),
    "already_answered": Refused(Conflict, _("You have answered this poll already.")),
    "address_answered": Refused(
        Conflict,
        _("Someone at your address has answered today. Members can answer for themselves."),
        "already_answered",
    ),
    "poll_published_already": Refused(
        Conflict, _("This poll has been published already."), "already_decided"
    ),
    "poll_refused_already": Refused(
        Conflict, _("This poll has been refused already."), "already_decided"
    ),
    "poll_reviewed": Refused(
        Forbidden, _("Once a poll has been reviewed, only staff edit it."), "reviewed"
    ),
    "answer_has_votes": Refused(
        Conflict,
        _(
            "People have chosen “%(answer)s”. Say whether it is only reworded and keeps their votes, or replaced."
        ),
        field="changed_answers",
    ),
}

LOG = {
    "accepted_poll": Logged(_("%(actor)s accepted <a>poll %(id)s</a>"), "post_by_id"),
    "refused_poll": Logged(_("%(actor)s refused <a>poll %(id)s</a>"), "post_by_id"),
    "edited_poll": Logged(_("%(actor)s edited <a>poll %(id)s</a>"), "post_by_id"),
}
