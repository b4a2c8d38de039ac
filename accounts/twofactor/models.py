from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar

import pyotp
from markupsafe import Markup

from yolonews.core.manager import own_manager

if TYPE_CHECKING:
    from .manager import TwoFactorManager

SECRET = re.compile("[A-Z2-7]{32}")


@dataclass(frozen=True)
class TwoFactor:
    """A secret to put into an authenticator app. It counts once a code from it has been shown."""

    objects: ClassVar[TwoFactorManager] = own_manager()

    username: str
    issuer: str
    secret: str = field(default_factory=pyotp.random_base32, repr=False)

    @property
    def uri(self) -> str:
        return pyotp.TOTP(self.secret).provisioning_uri(name=self.username, issuer_name=self.issuer)

    @property
    def qr_code(self) -> Markup:
        import segno  # here, since few requests need it

        return Markup(segno.make(self.uri).svg_inline(scale=4, light="#fff", title="QR code"))
