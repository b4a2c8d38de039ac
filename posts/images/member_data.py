from accounts.models import User
from yolonews.core import keys as core_keys
from yolonews.core.member_data import ClosedAccount, MemberData, Renamed, Spammer, register
from yolonews.core.store.scripts import Script

from .models import Image

RENAME = Script("posts/images/rename")


@register
class ImageData(MemberData):
    covers = (core_keys.image_uses,)
    runs_last = True  # it goes by which texts the other features have erased or reverted
    scans_the_site = True

    def rename(self, account: Renamed) -> None:
        for uris in Image.objects.used():
            RENAME(account=account._asdict(), uris=uris)

    def erase(self, account: ClosedAccount) -> None:
        Image.objects.forget_unused(account._asdict())

    def purge(self, spammer: Spammer) -> None:
        Image.objects.block_all_by(User.objects.get(spammer.id))
