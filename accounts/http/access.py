"""What pages and API both do before a view runs."""

from dataclasses import replace

from django.http import HttpRequest
from django.utils.translation import gettext as _

from yolonews.core.errors import Forbidden, NotSignedIn
from yolonews.core.http import client_address, throttles
from yolonews.core.languages import choosing
from yolonews.core.store import ahead
from yolonews.core.store.outages import best_effort

from ..credentials import Password
from ..models import Role, SectionRole, User
from ..preferences.models import Preferences
from ..tokens.cookies import COOKIE
from ..tokens.models import Token, Visit

SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
# The routes that a site for members leaves open: the ways in, what their pages need, and those with a secret of their own.
OPEN_TO_VISITORS = frozenset(
    """
    login login_code login_with login_callback login_finish logout signup setup while_banned appeal
    forgot_password reset_password confirm_email unsubscribe timeline_feed private_section_feed
    page rules set_language words logo icon manifest site_stylesheet robots
    api:login api:logout api:users api:challenge api:while_banned api:appeal api:password_reset api:confirm_email
    api:page
    """.split()  # noqa: SIM905
)


def signed_in(viewer: User | None) -> User:
    if viewer is None:
        raise NotSignedIn(_("Sign in to do that."))
    return viewer


def require_membership(visit: Visit) -> None:
    if visit.site.is_for_members and not (visit.user and not visit.user.application):
        raise NotSignedIn(_("This site is for its members. Sign in to read it."))


def admit(request: HttpRequest, visit: Visit, role: Role | SectionRole | None) -> None:
    viewer = visit.user
    if (
        visit.site.is_for_members
        and getattr(request.resolver_match, "view_name", "") not in OPEN_TO_VISITORS
    ):
        require_membership(visit)
    if role:
        signed_in(viewer).require(role)
        ahead.differs_by_reader()
    if request.method not in SAFE_METHODS:
        throttles.spend(
            "WRITE_RATE", _("Too many requests."), viewer.id if viewer else client_address(request)
        )


def identify(request: HttpRequest, token: str | None) -> Visit:
    """Also switches to their language."""
    visit = Token.objects.identify(token)
    user, offered = visit.user, visit.site.offered_languages
    choosing.choose(request, offered, *((user.language, user.time_zone) if user else ()))
    if user and visit.in_browser and not user.language:
        asked = choosing.asked_for(request, offered)
        if asked and asked != user.browser_language:
            with best_effort():
                Preferences.objects.note_browser_language(user, asked)
    site = visit.site.translated()
    return visit if site is visit.site else replace(visit, site=site)


def cookie_visit(request: HttpRequest) -> Visit:
    visit = identify(request, request.COOKIES.get(COOKIE))
    # A browser may have been left open, whatever token it holds.
    return visit if visit.in_browser or not visit.user else replace(visit, in_browser=True)


def page_visit(request: HttpRequest) -> Visit:
    """Pages know no scopes, so a token that has any doesn't sign a browser in."""
    visit = cookie_visit(request)
    return (
        visit
        if visit.scopes is None
        else Visit(visit.site, visit.push_id, stored_versions=visit.stored_versions)
    )


def require_fresh_sign_in(visit: Visit) -> None:
    """A member without a password proves who they are by a recent sign-in with their provider."""
    if not (signed_in(visit.user).has_password or visit.is_fresh):
        raise Forbidden(_("Sign in again with your provider first."), "sign_in_again")


def confirm_owner(visit: Visit, password: str | None) -> bool:
    """Before a change that could take the account. False if the password itself proves nothing."""
    user = signed_in(visit.user)
    require_fresh_sign_in(visit)
    Password.objects.confirm(user, password or "")
    return not user.password_unproven
