from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from yolonews.core.errors import Conflict, Forbidden
from yolonews.core.wording import Logged, Refused

REFUSALS = {
    "admin_protected": Refused(Forbidden, _("An admin can't be sanctioned."), "protected"),
    "moderator_protected": Refused(
        Forbidden, _("Only an admin can sanction a moderator."), "protected"
    ),
    "permanent_ban": Refused(
        Conflict, _("They are banned for good. To give that an end, lift it first.")
    ),
    "purging": Refused(Conflict, _("Their posts are still being removed. Try again in a moment.")),
}

LOG = {
    "put_block": Logged(
        ngettext_lazy(
            "%(actor)s put a %(days)s-day block on <a>%(name)s</a>",
            "%(actor)s put a %(days)s-day block on <a>%(name)s</a>",
            "days",
        ),
        "user",
    ),
    "put_plonk": Logged(
        ngettext_lazy(
            "%(actor)s put a %(days)s-day plonk on <a>%(name)s</a>",
            "%(actor)s put a %(days)s-day plonk on <a>%(name)s</a>",
            "days",
        ),
        "user",
    ),
    "put_ban": Logged(
        ngettext_lazy(
            "%(actor)s put a %(days)s-day ban on <a>%(name)s</a>",
            "%(actor)s put a %(days)s-day ban on <a>%(name)s</a>",
            "days",
        ),
        "user",
    ),
    "shortened_block": Logged(
        ngettext_lazy(
            "%(actor)s put a %(days)s-day block, in place of a longer one, on <a>%(name)s</a>",
            "%(actor)s put a %(days)s-day block, in place of a longer one, on <a>%(name)s</a>",
            "days",
        ),
        "user",
    ),
    "shortened_plonk": Logged(
        ngettext_lazy(
            "%(actor)s put a %(days)s-day plonk, in place of a longer one, on <a>%(name)s</a>",
            "%(actor)s put a %(days)s-day plonk, in place of a longer one, on <a>%(name)s</a>",
            "days",
        ),
        "user",
    ),
    "shortened_ban": Logged(
        ngettext_lazy(
            "%(actor)s put a %(days)s-day ban, in place of a longer one, on <a>%(name)s</a>",
            "%(actor)s put a %(days)s-day ban, in place of a longer one, on <a>%(name)s</a>",
            "days",
        ),
        "user",
    ),
    "put_permanent_ban": Logged(_("%(actor)s put a permanent ban on <a>%(name)s</a>"), "user"),
    "lifted_block": Logged(_("%(actor)s lifted the block on <a>%(name)s</a>"), "user"),
    "lifted_plonk": Logged(_("%(actor)s lifted the plonk on <a>%(name)s</a>"), "user"),
    "lifted_ban": Logged(_("%(actor)s lifted the ban on <a>%(name)s</a>"), "user"),
    "purged": Logged(_("%(actor)s banned and removed everything by <a>%(name)s</a>"), "user"),
    "cleared_profile": Logged(_("%(actor)s cleared the profile of <a>%(name)s</a>"), "user"),
    "kept_cleared_text": Logged(_("%(actor)s kept the cleared text")),
    "noted": Logged(_("%(actor)s noted")),
}
