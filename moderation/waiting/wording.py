from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from yolonews.core.wording import Logged

LOG = {
    "approved_post": Logged(_("%(actor)s approved <a>post %(id)s</a>"), "post_by_id"),
    "approved_comment": Logged(_("%(actor)s approved <a>comment %(id)s</a>"), "comment"),
}

LABELS = {
    "application": pgettext_lazy("kind of thing", "application"),
    "suggestion": pgettext_lazy("kind of thing", "suggestion"),
    "report": pgettext_lazy("kind of thing", "report"),
    "article": pgettext_lazy("kind of thing", "article to review"),
    "conversation": pgettext_lazy("kind of thing", "conversation"),
}
