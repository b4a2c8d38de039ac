from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import rotate_token

from yolonews.core.clock import DAY
from yolonews.core.http.paths import path_to

from ..models import User

COOKIE = "auth"
INVITATION_COOKIE = "invitation"
# The longest that browsers allow. The token's own lifetime is what ends a sign-in.
COOKIE_LIFETIME = 400 * DAY


def device_name(request: HttpRequest) -> str:
    return request.headers.get("User-Agent", "")


def redirect_signed_in(request: HttpRequest, token: str, path: str) -> HttpResponse:
    rotate_token(request)
    response = HttpResponseRedirect(path)
    if INVITATION_COOKIE in request.COOKIES:
        response.delete_cookie(INVITATION_COOKIE, samesite="Lax")
    response.set_cookie(
        COOKIE, token, COOKIE_LIFETIME, secure=settings.HTTPS, httponly=True, samesite="Lax"
    )
    return response


def redirect_signed_out() -> HttpResponse:
    response = HttpResponseRedirect(path_to("top"))
    response.delete_cookie(COOKIE, samesite="Lax")
    # It may hold an identity that was about to be linked.
    response.delete_cookie(
        settings.SESSION_COOKIE_NAME, settings.SESSION_COOKIE_PATH, samesite="Lax"
    )
    return response


def redirect_closed(user: User) -> HttpResponse:
    """The browser may hold unsent drafts, which signing out keeps for the member's return."""
    response = redirect_signed_out()
    response.set_cookie("closed", user.username, DAY, samesite="Lax")  # for `main.js`
    return response


def invitation_of(request: HttpRequest) -> str:
    """The code from an invitation's link. A cookie keeps it while they look around."""
    return request.GET.get("invitation") or request.COOKIES.get(INVITATION_COOKIE, "")
