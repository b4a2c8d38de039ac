from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import SessionAuthentication
from rest_framework.request import Request

from yolonews.core.errors import NotSignedIn

from ..models import User
from ..tokens.cookies import COOKIE
from ..tokens.models import Visit
from .access import cookie_visit, identify


def bearer_visit(request: HttpRequest) -> Visit | None:
    """None without a bearer token. A dead one is refused, not taken for a visitor."""
    scheme, _space, token = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    if scheme.lower() != "bearer":
        return None
    visit = identify(request, token.strip())
    if visit.user is None:
        raise NotSignedIn(_("That token is wrong or has ended. Sign in again."), "invalid_token")
    return visit


class TokenAuthentication(SessionAuthentication):
    """A bearer token, or the browser's cookie with CSRF, from which DRF's views are exempt."""

    def authenticate(self, request: Request) -> tuple[User, Visit] | None:
        visit = bearer_visit(request._request)
        if visit is None and request._request.COOKIES.get(COOKIE):
            visit = cookie_visit(request._request)
            if visit.user:
                self.enforce_csrf(request)
        return (visit.user, visit) if visit and visit.user else None


class TokenScheme(OpenApiAuthenticationExtension):
    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
