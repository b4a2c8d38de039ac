"""What pages and API both do before a view runs."""

from django.http import HttpRequest

from yolonews.core import throttles
from yolonews.core.errors import NotSignedIn
from yolonews.core.http import client_address

from ..models import Role, User

SAFE_METHODS = ("GET", "HEAD", "OPTIONS")


def signed_in(viewer: User | None) -> User:
    if viewer is None:
        raise NotSignedIn("Sign in to do that.")
    return viewer


def admit(request: HttpRequest, viewer: User | None, role: Role | None) -> None:
    if role:
        signed_in(viewer).require(role)
    if request.method not in SAFE_METHODS:
        throttles.spend("WRITE_RATE", "requests", viewer.id if viewer else client_address(request))
