"""Who may read a channel. `boards` can't import `posts`, so that registers its own in a `channels.py`."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.http.access import signed_in
from accounts.models import User
from yolonews.core.discovery import feature_modules
from yolonews.core.errors import NotFound

Guard = Callable[[int, User | None], object]


class Family(NamedTuple):
    """Channels named `<family>/<id>`. The guard raises a refusal for one who may not read."""

    guard: Guard
    is_board: bool


_families: dict[str, Family] = {}


def guards(family: str, *, is_board: bool = False) -> Callable[[Guard], Guard]:
    def register(guard: Guard) -> Guard:
        _families[family] = Family(guard, is_board)
        return guard

    return register


def admit_to_family(channel: str, viewer: User | None) -> tuple[Family, object]:
    """Also gives what the channel is about, if its guard says."""
    feature_modules("channels")
    name, _slash, number = channel.partition("/")
    if (
        name not in _families
        or not (number.isascii() and number.isdigit())
        or number[0] == "0"
        or len(number) > 14
    ):
        raise NotFound(_("There is no such channel."))
    return _families[name], _families[name].guard(int(number), viewer)


@guards("user")
@guards("inbox")
def only_its_owner(user_id: int, viewer: User | None) -> None:
    if signed_in(viewer).id != user_id:
        raise NotFound(_("There is no such channel."))
