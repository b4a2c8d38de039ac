import secrets

from django.utils.crypto import salted_hmac

from yolonews.core import clock, throttles
from yolonews.core.manager import Manager, digest, once
from yolonews.core.paging import FIRST_PAGE, Page, Window
from yolonews.core.scripts import Script

from ..models import User
from . import keys
from .models import Invitation

ISSUE = Script("accounts/invitations/issue")


class InvitationManager(Manager[Invitation]):
    def issue(self, host: User, *, idempotency_key: str = "") -> Invitation:
        throttles.spend("INVITATION_RATE", "invitations", host.id)
        request = once(idempotency_key, host.id, "invitation")
        # No code is stored, so a retry must work out the same one.
        seed = request or secrets.token_hex()
        code = salted_hmac("invitation", seed, algorithm="sha256").hexdigest()[:24]
        expires = ISSUE(actor=host.id, digest=digest(code), once=request)
        return Invitation(code, clock.as_datetime(float(expires)))

    def invitees(self, host: User, window: Window = FIRST_PAGE) -> Page[User]:
        ids = self.page_of_ids(keys.invitees(host.id), window)
        return Page(User.objects.fetch_many(ids), ids.next)
