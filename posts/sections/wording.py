from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from yolonews.core.errors import Conflict, Forbidden, NotFound
from yolonews.core.wording import Logged, Refused

REFUSALS = {
    "request_gone": Refused(
        Conflict, _("That request has been withdrawn, or answered by someone else.")
    ),
    "no_such_section": Refused(NotFound, _("There is no such section.")),
    "name_taken": Refused(
        Conflict, _("A member or a section has that name, or used to."), field="name"
    ),
    "too_many_sections": Refused(Conflict, _("There can be at most %(limit)s sections.")),
    "too_many_requests": Refused(Conflict, _("Too many are waiting to join. Try again later.")),
    "section_archived": Refused(Forbidden, _("This section is archived."), "archived"),
    "moderators_only": Refused(Forbidden, _("Only its moderators post in this section.")),
    "barred": Refused(Forbidden, _("You can't write in this section until %(until)s.")),
    "not_your_section": Refused(
        Forbidden, _("That is not in a section that you moderate."), "forbidden"
    ),
    "keeps_moderator": Refused(
        Forbidden, _("Only admins can take a moderator off the list."), "forbidden"
    ),
    "bars_moderator": Refused(Forbidden, _("Moderators can't be barred."), "forbidden"),
    "overruled": Refused(
        Forbidden, _("The site's staff decided that, so only they can change it.")
    ),
    "not_public": Refused(Forbidden, _("That is only for posts that everyone can read.")),
}

# The log names the section beside each of these.
LOG = {
    "made_section": Logged(_("%(actor)s made <a>a section</a>")),
    "changed_section": Logged(_("%(actor)s changed <a>a section</a>")),
    "made_section_moderator": Logged(
        _("%(actor)s gave the moderation of a section to <a>%(name)s</a>"), "user"
    ),
    "unmade_section_moderator": Logged(
        _("%(actor)s took the moderation of a section from <a>%(name)s</a>"), "user"
    ),
    "barred": Logged(_("%(actor)s barred <a>%(name)s</a>"), "user"),
    "unbarred": Logged(_("%(actor)s lifted the bar on <a>%(name)s</a>"), "user"),
}

LABELS = {
    "public": pgettext_lazy("section", "public"),
    "members": pgettext_lazy("section", "for members"),
    "private section": pgettext_lazy("section", "private"),
    "joining": pgettext_lazy("kind of thing", "request to join"),
}
