from enum import StrEnum

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from yolonews.core.errors import Forbidden


class Role(StrEnum):
    """In rising order: each can do all that the one before can."""

    MEMBER = "member"
    EDITOR = "editor"
    MODERATOR = "moderator"
    ADMIN = "admin"


class SectionRole(StrEnum):
    """For a route that staff and sections' moderators share. Its manager checks the section."""

    MODERATOR = "moderator, of the site or of a section"


ROLE_NEEDED = {
    Role.EDITOR: gettext_lazy("Only editors and above can do that."),
    Role.MODERATOR: gettext_lazy("Only moderators and above can do that."),
    Role.ADMIN: gettext_lazy("Only admins can do that."),
}
RANK = {role: rank for rank, role in enumerate(Role)}


def lacks_scope(scope: str) -> Forbidden:
    return Forbidden(
        _("That takes a token with the scope `%(scope)s`.") % {"scope": scope}, "insufficient_scope"
    )
