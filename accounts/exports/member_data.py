from yolonews.core.member_data import ClosedAccount, MemberData, register

from . import keys
from .models import Export


@register
class ExportData(MemberData):
    deleted_at_closing = (keys.export_wanted,)

    def erase(self, account: ClosedAccount) -> None:
        Export.objects.delete(account.id)
