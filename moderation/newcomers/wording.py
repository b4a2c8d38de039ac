from django.utils.translation import gettext_lazy as _

from yolonews.core.wording import Logged

LOG = {"undid_votes": Logged(_("%(actor)s undid votes that new accounts gave each other"))}
