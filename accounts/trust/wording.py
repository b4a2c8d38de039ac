from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Forbidden, Invalid, NotFound
from yolonews.core.wording import Logged, Refused

REFUSALS = {
    "on_probation": Refused(
        Forbidden,
        _(
            "New accounts can't do that yet. It takes a few days and a few votes from other members."
        ),
    ),
    "too_many_mentions": Refused(
        Invalid, _("New accounts can mention at most %(limit)s people at once."), field="text"
    ),
    "address_unconfirmed": Refused(
        Forbidden, _("Confirm your email address first, by the link that was mailed to it.")
    ),
    "application_waits": Refused(
        Forbidden,
        _("Your application is waiting for a moderator. You will get the answer by mail."),
    ),
    "application_needed": Refused(
        Forbidden, _("Joining takes an application. Use the sign-up form.")
    ),
    "no_such_application": Refused(NotFound, _("There is no such application.")),
    "may_not_invite": Refused(
        Forbidden, _("The moderators have stopped you from inviting people.")
    ),
    "bots_cannot_vote": Refused(Forbidden, _("A bot can't vote.")),
}

LOG = {
    "set_vouched": Logged(_("%(actor)s vouched for <a>%(name)s</a>"), "user"),
    "unset_vouched": Logged(_("%(actor)s stopped vouching for <a>%(name)s</a>"), "user"),
    "set_bot": Logged(_("%(actor)s marked as a bot <a>%(name)s</a>"), "user"),
    "unset_bot": Logged(_("%(actor)s marked as no bot <a>%(name)s</a>"), "user"),
    "set_noInvites": Logged(
        _("%(actor)s withdrew the right to invite from <a>%(name)s</a>"), "user"
    ),
    "unset_noInvites": Logged(
        _("%(actor)s gave back the right to invite to <a>%(name)s</a>"), "user"
    ),
    "changed_filters": Logged(_("%(actor)s changed <a>the spam filters</a>")),
    "accepted_application": Logged(
        _("%(actor)s accepted the application of <a>%(name)s</a>"), "user"
    ),
    "refused_application": Logged(_("%(actor)s turned down <a>an application</a>")),
}
