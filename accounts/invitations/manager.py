import secrets

from yolonews.core import clock, throttles
from yolonews.core.manager import Manager, digest
from yolonews.core.paging import FIRST_PAGE, Page, Window
from yolonews.core.scripts import Script

from ..models import User
from . import keys
from .models import Invitation

ISSUE = Script("accounts/invitations/issue")


class InvitationManager(Manager[Invitation]):
    def issue(self, host: User) -> Invitation:
        throttles.spend("INVITATION_RATE", "invitations", host.id)
        code = secrets.token_hex(12)
        return Invitation(code, clock.as_datetime(ISSUE(actor=host.id, digest=digest(code))))

    def invitees(self, host: User, window: Window = FIRST_PAGE) -> Page[User]:
        ids = self.page_of_ids(keys.invitees(host.id), window)
        return Page(User.objects.fetch_many(ids), ids.next)
