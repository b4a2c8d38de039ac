from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Forbidden, Invalid, NotFound, Throttled
from yolonews.core.wording import Refused

REFUSALS = {
    "slow_mode": Refused(
        Throttled, _("This thread is in slow mode. You can comment again in %(wait)s.")
    ),
    "no_such_comment": Refused(NotFound, _("There is no such comment.")),
    "no_such_parent": Refused(Invalid, _("This post has no such comment."), field="parent_id"),
    "too_deep": Refused(Invalid, _("Replies go at most %(limit)s deep."), field="parent_id"),
    "takes_no_comments": Refused(
        Forbidden, _("This post is gone, and takes no more comments."), "deleted"
    ),
    "parent_deleted": Refused(Forbidden, _("That comment has been deleted."), "deleted"),
}
