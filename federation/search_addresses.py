"""Lets a search for a remote address find this site's copy."""

from .models import Address
from .protocol.addresses import is_address


def item_at(text: str) -> tuple[str, int]:
    """A kind and an id, or an empty kind."""
    return Address.objects.owner(text) if is_address(text) else ("", 0)
