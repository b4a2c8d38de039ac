from django.utils.translation import gettext_lazy as _

from yolonews.core.errors import Conflict, Forbidden, NotFound
from yolonews.core.wording import Refused

REFUSALS = {
    "no_such_picture": Refused(NotFound, _("There is no such picture.")),
    "picture_blocked": Refused(Forbidden, _("Moderators have blocked this picture."), field="file"),
    "upload_quota": Refused(
        Conflict,
        _("Your pictures can take up %(megabytes)s MB. Delete some under Settings to make room."),
        field="file",
    ),
}
