from accounts.http.access import confirm_owner
from accounts.http.api import Endpoint, operation
from accounts.models import Role
from yolonews.core.api.serializers import text

from ..members.api import Confirmed
from ..serializers import AdminsProof
from .models import Erasure


class PictureToErase(AdminsProof):
    url = text(help_text="Its original address, or the one on this site.")


class UserErasure(Confirmed):
    @operation("Close an account, and erase it for good", body=AdminsProof, role=Role.ADMIN)
    def post(self, name: str) -> None:
        Erasure.objects.erase(self.member, "user", self.confirmed_user(name).id, **self.body)


class TextErasure(Endpoint):
    @operation("Erase a text for good", body=AdminsProof, role=Role.ADMIN)
    def post(self, kind: str, item_id: int) -> None:
        confirm_owner(self.visit, self.body.pop("password", None))
        Erasure.objects.erase(self.member, kind, item_id, **self.body)


class PictureErasure(Endpoint):
    @operation("Erase a picture for good", body=PictureToErase, role=Role.ADMIN)
    def post(self) -> None:
        confirm_owner(self.visit, self.body.pop("password", None))
        Erasure.objects.erase_picture(self.member, **self.body)
