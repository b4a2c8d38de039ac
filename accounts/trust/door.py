"""What a sign-up must bring, besides a name and a password. Its script checks the policy."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from yolonews.core import clock
from yolonews.core.errors import Invalid
from yolonews.core.site import Site
from yolonews.core.store.manager import digest
from yolonews.core.text.validation import clean_text, validated
from yolonews.core.wording import refusal

from ..invitations.models import Invitation
from ..joining import SignUp
from ..models import User
from ..social.models import Identity
from .models import Filters

CHALLENGE_LIFETIME = 3600
MAX_ANSWER_LENGTH = 2000


def _key() -> str:
    return salted_hmac("proof of work", "", algorithm="sha256").hexdigest()


def challenge() -> dict[str, Any]:
    """In ALTCHA's first format, which needs only SHA-256 of its solver."""
    from altcha import v1  # here, since most sites don't ask for it

    expires = clock.as_datetime(clock.now()) + timedelta(seconds=CHALLENGE_LIFETIME)
    made = v1.create_challenge(
        hmac_key=_key(), max_number=settings.PROOF_OF_WORK_SIZE, expires=expires
    )  # type: ignore[call-overload]
    found = {name: getattr(made, name) for name in ("algorithm", "challenge", "salt", "signature")}
    return found | {"maxnumber": made.max_number}


def _is_solved(payload: str, username: str) -> bool:
    """A solution is good for one name, which may try again if its form is refused."""
    from altcha import v1

    try:
        if not v1.verify_solution(payload, _key())[0]:
            return False
    except (ValueError, TypeError, AttributeError, KeyError):  # it trusts the payload's shape
        return False
    key = f"solved:{digest(str(v1.Payload.from_base64(payload).challenge))}"
    return bool(cache.get_or_set(key, username.lower(), CHALLENGE_LIFETIME) == username.lower())


def refuse_blocked_address(email: str) -> None:
    if email.strip() and Filters.objects.get().blocks(email.strip()):
        raise Invalid.of(email=_("This site doesn't take addresses from that provider."))


def refuse_other_terms(seen_version: int | str | None) -> None:
    if seen_version not in (None, "") and str(seen_version) != (Site.read().terms_version or "0"):
        raise refusal("terms_changed")


def _application(site: Site, applies: bool, email: str, answer: str) -> str:
    """Checks the address too, since the decision goes there."""
    if (applies or site.confirmed_address) and not email.strip():
        raise Invalid.of(email=_("This site needs your email address."))
    refuse_blocked_address(email)
    return (
        validated("answer", clean_text, answer, _("answer"), MAX_ANSWER_LENGTH) if applies else ""
    )


def sign_up(
    username: str,
    password: str,
    email: str = "",
    invitation: str = "",
    answer: str = "",
    altcha: str = "",
    **request: str,
) -> User:
    """Without the proof of work that a site asks for, it becomes an application, which a person reads."""
    site = Site.read()
    is_invited = bool(invitation) and Invitation.objects.is_usable(invitation)
    lacks_proof = bool(site.proof_of_work) and not (is_invited or _is_solved(altcha, username))
    applies = (site.sign_up == "application" and not is_invited) or (
        lacks_proof and not altcha and bool(answer)
    )
    if lacks_proof and (altcha or not applies):
        detail = _(
            "The check against spam did not finish. Try again, or answer the question instead."
        )
        raise Invalid(detail, "proof_of_work_needed", fields={"altcha": [detail]})
    application = _application(site, applies, email, answer)
    return SignUp.objects.sign_up(
        username, password, email, invitation=invitation, application=application, **request
    )


def sign_up_as(
    identity: Identity, username: str, email: str, invitation: str, answer: str, address: str
) -> User:
    """The provider stands in for the password and the proof of work, and for nothing else."""
    site = Site.read()
    applies = site.sign_up == "application" and not Invitation.objects.is_usable(invitation)
    application = _application(site, applies, email, answer)
    return Identity.objects.sign_up(
        identity, username, invitation, address=address, email=email, application=application
    )
