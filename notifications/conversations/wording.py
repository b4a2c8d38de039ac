from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from yolonews.core.errors import Forbidden, NotFound
from yolonews.core.wording import Logged, Refused

REFUSALS = {
    "no_such_conversation": Refused(NotFound, _("There is no such conversation.")),
    "no_such_private": Refused(NotFound, _("There is no such message.")),
    "not_their_item": Refused(NotFound, _("There is no such item.")),
    "recipient_muted": Refused(
        Forbidden, _("You have muted %(name)s. Unmute them to write to them.")
    ),
    "takes_no_messages": Refused(Forbidden, _("%(name)s doesn't take messages from you.")),
}

LOG = {"wrote_as_staff": Logged(_("%(actor)s wrote to them as the moderators"))}

LABELS = {"private": pgettext_lazy("kind of thing", "private message")}

# What the member whom it concerns is told, by the event in the log.
ACTIONS = {
    "removed_post": _("Your post was removed."),
    "restored_post": _("Your post was restored."),
    "removed_comment": _("Your comment was removed."),
    "restored_comment": _("Your comment was restored."),
    "removed_message": _("Your message was removed."),
    "restored_message": _("Your message was restored."),
    "held_again": _("It is no longer removed, and waits for approval again."),
    "corrected_post": _("Your post was corrected."),
    "merged_post": _("Your post and another on the same subject were merged."),
    "unmerged_post": _("The merging of your post was undone."),
    "approved_post": _("Your post was approved."),
    "moved_post": _("Your post was moved to another part of the site."),
    "locked_post": _("The thread of your post was locked."),
    "unlocked_post": _("The thread of your post was unlocked."),
    "cleared_profile": _("Your profile was cleared."),
    "block": _("You were blocked from commenting and editing articles."),
    "plonk": _("You were barred from the boards."),
    "ban": _("You were banned."),
    "lifted": _("Your sanction was lifted."),
}
