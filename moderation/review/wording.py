from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Conflict, Forbidden
from yolonews.core.wording import Logged, Refused

REFUSALS = {
    "not_a_candidate": Refused(Conflict, _("This article is not waiting for review.")),
    "own_article": Refused(Forbidden, _("You can't vote on your own article.")),
    "too_few_for": Refused(
        Forbidden,
        _(
            "That takes %(needed)s more for than against; the tally is %(tally)s. Vote, and ask other moderators to."
        ),
        "not_enough_votes",
    ),
    "too_few_against": Refused(
        Forbidden,
        _(
            "That takes %(needed)s more against than for; the tally is %(tally)s. Vote, and ask other moderators to."
        ),
        "not_enough_votes",
    ),
}

LOG = {
    "published_article": Logged(_("%(actor)s published <a>article %(id)s</a>"), "post_by_id"),
    "refused_article": Logged(_("%(actor)s refused <a>article %(id)s</a>"), "post_by_id"),
    "sent_back_article": Logged(_("%(actor)s sent back <a>article %(id)s</a>"), "post_by_id"),
    "marked_urgent": Logged(_("%(actor)s marked as urgent <a>article %(id)s</a>"), "post_by_id"),
    "marked_not_urgent": Logged(
        _("%(actor)s marked as not urgent <a>article %(id)s</a>"), "post_by_id"
    ),
}

NOTICES = {
    "published_article": _("%(actor)s published the article."),
    "refused_article": _("%(actor)s refused the article."),
    "sent_back_article": _("%(actor)s sent back the article."),
    "voted_for": _("%(actor)s voted for."),
    "voted_against": _("%(actor)s voted against."),
}
