from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User
from yolonews.core.http import client_address, throttles
from yolonews.core.store.outages import best_effort


def count_search(request: HttpRequest, viewer: User | None) -> None:
    with best_effort():  # a Redis that can't count still lets people read
        who = viewer.id if viewer else client_address(request)
        throttles.spend("SEARCH_RATE", _("Too many searches."), who)
