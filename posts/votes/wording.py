from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Forbidden
from yolonews.core.wording import Refused

REFUSALS = {
    "post_deleted": Refused(Forbidden, _("This post has been deleted."), "deleted"),
    "comment_deleted": Refused(Forbidden, _("This comment has been deleted."), "deleted"),
    "own_post": Refused(Forbidden, _("You can't vote on your own post.")),
    "own_comment": Refused(Forbidden, _("You can't vote on your own comment.")),
    "downvote_karma": Refused(
        Forbidden, _("Voting down takes %(needed)s karma; you have %(karma)s."), "not_enough_karma"
    ),
    "vote_too_old": Refused(Forbidden, _("That vote is too old to change."), "vote_closed"),
    "comment_too_old": Refused(Forbidden, _("This comment is too old to vote on."), "vote_closed"),
}
