from base64 import b64encode

from accounts.models import User
from yolonews.core import keys as core_keys
from yolonews.core.api.serializers import object_list
from yolonews.core.member_data import ClosedAccount, Json, MemberData, Spammer, register

from ..images.models import FORGET
from . import keys
from .models import Upload


@register
class UploadData(MemberData):
    covers = (keys.uploads, core_keys.image)
    runs_last = True  # it goes by which texts the other features have erased
    exports = {"uploads": object_list(help_text="Each has the picture as `data`, in Base64.")}

    def export(self, user: User) -> Json:
        return {
            "uploads": [
                {
                    "url": upload.url,
                    "created_at": upload.created_at,
                    "data": b64encode(upload.file.read_bytes()).decode()
                    if upload.file.exists()
                    else None,
                }
                for upload in Upload.objects.of(user)
            ]
        }

    def erase(self, account: ClosedAccount) -> None:
        """Unless all is erased, a picture stays if a text that stays shows it."""
        for upload in Upload.objects.of(User.objects.get(account.id)):
            FORGET(account=account._asdict(), uris=[upload.path])
            uses = self.redis.zrange(core_keys.image_uses(upload.path), 0, -1)
            if account.erase or all(path.startswith("/users/") for path in uses):
                Upload.objects.delete(account.id, upload.name)

    def purge(self, spammer: Spammer) -> None:
        Upload.objects.block_all_by(User.objects.get(spammer.id))
