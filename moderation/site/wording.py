from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Conflict, NotFound
from yolonews.core.wording import Logged, Refused

REFUSALS = {
    "group_name_taken": Refused(
        Conflict,
        _("A member or a section has that name, or used to."),
        "name_taken",
        "federation_group",
    ),
    "no_such_logo": Refused(NotFound, _("There is no such logo.")),
    "no_such_banner": Refused(NotFound, _("There is no such banner.")),
    "too_many_banners": Refused(Conflict, _("There can be at most %(limit)s banners.")),
}

LOG = {
    "added_banner": Logged(_("%(actor)s added <a>banner %(id)s</a>")),
    "removed_banner": Logged(_("%(actor)s removed <a>banner %(id)s</a>")),
    "changed_logo": Logged(_("%(actor)s changed <a>the logo</a>")),
    "removed_logo": Logged(_("%(actor)s removed <a>the logo</a>")),
    "changed_about": Logged(_("%(actor)s changed <a>the about page</a>"), "about"),
    "changed_rules": Logged(_("%(actor)s changed <a>the rules</a>"), "rules"),
    "changed_languages": Logged(_("%(actor)s changed the site's <a>languages</a>")),
    "set_sign_up_application": Logged(_("%(actor)s set sign-up to <a>application</a>")),
    "changed_tag_policy": Logged(_("%(actor)s changed <a>which tags the site takes</a>")),
    **dict.fromkeys(
        (
            "changed_question",
            "changed_probation",
            "changed_proof_of_work",
            "changed_confirmed_address",
        ),
        Logged(_("%(actor)s changed <a>what newcomers must do</a>")),
    ),
    "changed_access": Logged(_("%(actor)s changed <a>who can read the site</a>")),
    **dict.fromkeys(
        (
            "changed_read_only",
            "changed_notice",
            "changed_boards",
            "changed_newsroom",
            "changed_polls",
        ),
        Logged(_("%(actor)s changed <a>which parts of the site take writes</a>")),
    ),
    **dict.fromkeys(
        ("changed_federation", "changed_federation_group", "changed_remote_votes"),
        Logged(_("%(actor)s changed <a>how the site federates</a>")),
    ),
    "changed_name": Logged(_("%(actor)s changed the site's <a>name</a>")),
    "changed_description": Logged(_("%(actor)s changed the site's <a>description</a>")),
    "changed_stylesheet": Logged(_("%(actor)s changed the site's <a>stylesheet</a>")),
    "set_sign_up_open": Logged(_("%(actor)s set sign-up to <a>open</a>")),
    "set_sign_up_invitation": Logged(_("%(actor)s set sign-up to <a>invitation</a>")),
    "set_sign_up_closed": Logged(_("%(actor)s set sign-up to <a>closed</a>")),
}
