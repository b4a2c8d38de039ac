from django.utils.translation import gettext_lazy as _

from yolonews.core.wording import Logged

LOG = {
    "erased_user": Logged(_("%(actor)s erased <a>an account</a>")),
    "erased_post": Logged(_("%(actor)s erased <a>a post</a>"), "post_by_id"),
    "erased_comment": Logged(_("%(actor)s erased <a>a comment</a>"), "comment"),
    "erased_picture": Logged(_("%(actor)s erased <a>a picture</a>")),
}
