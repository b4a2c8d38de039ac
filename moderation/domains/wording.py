from django.utils.translation import gettext_lazy as _

from yolonews.core.wording import Logged

LOG = {
    "banned_domain": Logged(_("%(actor)s banned the domain <a>%(domain)s</a>")),
    "unbanned_domain": Logged(_("%(actor)s lifted the ban on the domain <a>%(domain)s</a>")),
}
