import pyotp

from yolonews.core import clock

from .people import PASSWORD


class Authenticator:
    """Turns a person's two-factor sign-in on, and is their app from then on."""

    def __init__(self, person):
        secret = person.api("POST", "me/two-factor/")["secret"]
        self.totp, self.started = pyotp.TOTP(secret), clock.now()
        body = {"secret": secret, "code": self.code(0), "password": PASSWORD}
        self.recovery_codes = person.api("PUT", "me/two-factor/", body)["recovery_codes"]

    def code(self, steps=1):
        """By default the one after that which turned it on, since each works once."""
        return self.totp.at(int(self.started) + steps * 30)
