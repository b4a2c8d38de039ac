from django.core.files.storage import default_storage

from accounts.models import User
from yolonews.core import keys as core_keys
from yolonews.core.member_data import ClosedAccount, MemberData, Renamed, Spammer, register
from yolonews.core.store.scripts import Script

from .models import Image, file_name

RENAME = Script("posts/images/rename")
FORGET = Script("posts/images/forget")


@register
class ImageData(MemberData):
    covers = (core_keys.image_uses,)
    runs_last = True  # it goes by which texts the other features have erased or reverted

    def rename(self, account: Renamed) -> None:
        for uris in Image.objects.used():
            RENAME(account=account._asdict(), uris=uris)

    def erase(self, account: ClosedAccount) -> None:
        for uris in Image.objects.used():
            for copy in FORGET(account=account._asdict(), uris=uris):
                default_storage.delete(file_name(*copy))

    def purge(self, spammer: Spammer) -> None:
        Image.objects.block_all_by(User.objects.get(spammer.id))
