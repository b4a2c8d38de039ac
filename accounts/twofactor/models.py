from __future__ import annotations

import re
import secrets
from dataclasses import dataclass, field
from typing import ClassVar

import pyotp
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from markupsafe import Markup

from yolonews.core import clock
from yolonews.core.errors import Conflict, Invalid
from yolonews.core.http import throttles
from yolonews.core.store.manager import Manager, digest
from yolonews.core.store.scripts import Script

from ..credentials import Password
from ..models import User
from . import keys

SECRET = re.compile("[A-Z2-7]{32}")


@dataclass(frozen=True)
class TwoFactor:
    """A secret to put into an authenticator app. It counts once a code from it has been shown."""

    objects: ClassVar[TwoFactorManager]

    username: str
    issuer: str
    secret: str = field(default_factory=pyotp.random_base32, repr=False)

    @property
    def uri(self) -> str:
        return pyotp.TOTP(self.secret).provisioning_uri(name=self.username, issuer_name=self.issuer)

    @property
    def qr_code(self) -> Markup:
        import segno  # here, since few requests need it

        return Markup(segno.make(self.uri).svg_inline(scale=4, light="#fff", title=_("QR code")))


SET = Script("accounts/twofactor/set")
SPEND = Script("accounts/twofactor/spend")
STEP_SECONDS = 30
RECOVERY_CODES = 10
WRONG_CODE = gettext_lazy("That code is wrong, or has been used.")


def _plain(code: str) -> str:
    return re.sub(r"[\s-]", "", code).lower()


def _step_of(code: str, secret: str) -> int | None:
    """The neighbouring steps allow for a clock that is off, and for slow typing."""
    present, totp = int(clock.now() // STEP_SECONDS), pyotp.TOTP(secret)
    steps = (present, present - 1, present + 1)
    return next(
        (step for step in steps if constant_time_compare(totp.generate_otp(step), _plain(code))),
        None,
    )


class TwoFactorManager(Manager[TwoFactor]):
    def enable(
        self, user: User, secret: str, code: str, password: str = "", *, keep_token: str
    ) -> list[str]:
        """Ends the user's other tokens, and gives the recovery codes."""
        if not SECRET.fullmatch(secret):
            raise Invalid.of(secret=_("That is not a secret that this site made."))
        Password.objects.confirm(user, password)
        if (step := _step_of(code, secret)) is None:
            raise Invalid.of(code=WRONG_CODE)
        codes = [
            "-".join(secrets.token_hex(2) for _part in range(4)) for _code in range(RECOVERY_CODES)
        ]
        SET(
            actor=user.id,
            secret=secret,
            step=step,
            recovery=[digest(_plain(c)) for c in codes],
            keep_token=keep_token,
        )
        return codes

    def disable(self, user: User, code: str) -> None:
        if not user.has_two_factor:
            raise Conflict(_("Two-factor sign-in is off already."), "two_factor_off")
        if not self.spend(user, code):
            raise Invalid.of(code=WRONG_CODE)
        SET(actor=user.id)

    def spend(self, user: User, code: str) -> bool:
        """Whether it is a good code from the app, or a recovery code."""
        throttles.spend("TWO_FACTOR_RATE", _("Too many wrong codes."), user.id)
        if not SPEND(
            user=user.id, step=_step_of(code, user.totp_secret), recovery=digest(_plain(code))
        ):
            return False
        throttles.forgive("TWO_FACTOR_RATE", user.id)
        return True

    def recovery_codes_left(self, user: User) -> int:
        return int(self.redis.scard(keys.recovery_codes(user.id)))


TwoFactor.objects = TwoFactorManager()
