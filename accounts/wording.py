from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from yolonews.core.errors import Conflict, Forbidden, NotFound
from yolonews.core.wording import Logged, Refused

REFUSALS = {
    "no_such_user": Refused(NotFound, _("There is no such user.")),
    "account_closed": Refused(Forbidden, _("This account has been closed."), "closed"),
    "banned": Refused(Forbidden, _("This account is banned until %(until)s.")),
    "banned_for_good": Refused(Forbidden, _("This account is banned."), "banned"),
    "sign_up_closed": Refused(Forbidden, _("This site is not taking new members.")),
    "invitation_needed": Refused(Forbidden, _("Joining takes an invitation from a member.")),
    "invitation_used": Refused(
        Forbidden, _("This invitation has been used or has expired."), "invitation_needed"
    ),
    "username_taken": Refused(Conflict, _("That username is taken."), field="username"),
    "renamed_recently": Refused(
        Forbidden, _("You can change your name again on %(until)s."), field="username"
    ),
    "terms_changed": Refused(
        Conflict, _("The terms have just changed. Read them, then send this again.")
    ),
    "remote_account": Refused(Conflict, _("This account belongs to another server.")),
    "setup_done": Refused(Forbidden, _("This link has been used or has expired.")),
    "cleared_text": Refused(
        Forbidden,
        _("Moderators removed this text from your profile. The moderation log says why."),
        field="about",
    ),
    "last_admin": Refused(Conflict, _("The site needs an admin. Appoint another one first.")),
    "role_for_locked_account": Refused(
        Conflict, _("Nobody can sign in to this account."), "locked"
    ),
    "role_for_banned_account": Refused(Conflict, _("Lift their ban first."), "banned"),
}

LOG = {
    "renamed_user": Logged(_("%(actor)s renamed a member to <a>%(name)s</a>"), "user"),
    "renamed_self": Logged(_("%(actor)s took another name")),
    "made_member": Logged(_("%(actor)s gave the role of member to <a>%(name)s</a>"), "user"),
    "made_editor": Logged(_("%(actor)s gave the role of editor to <a>%(name)s</a>"), "user"),
    "made_moderator": Logged(_("%(actor)s gave the role of moderator to <a>%(name)s</a>"), "user"),
    "made_admin": Logged(_("%(actor)s gave the role of admin to <a>%(name)s</a>"), "user"),
}

LABELS = {
    "bots": pgettext_lazy("kind of thing", "bots"),
    "member": pgettext_lazy("role", "member"),
    "editor": pgettext_lazy("role", "editor"),
    "moderator": pgettext_lazy("role", "moderator"),
    "admin": pgettext_lazy("role", "admin"),
    "user": pgettext_lazy("kind of thing", "user"),
    "domain": pgettext_lazy("kind of thing", "domain"),
    "tag": pgettext_lazy("kind of thing", "tag"),
    "word": pgettext_lazy("kind of thing", "word"),
    "block": pgettext_lazy("sanction", "block"),
    "plonk": pgettext_lazy("sanction", "plonk"),
    "ban": pgettext_lazy("sanction", "ban"),
    "read": pgettext_lazy("scope", "read"),
    "write": pgettext_lazy("scope", "write"),
    "messages": pgettext_lazy("scope", "messages"),
    "moderate": pgettext_lazy("scope", "moderate"),
    "account": pgettext_lazy("scope", "account"),
}
