from yolonews.core.background import queues
from yolonews.core.background.jobs import job

from .models import Export


@queues.exports.handles("ExportWanted")
def write(user_id: int, with_messages: bool) -> None:
    Export.objects.write(user_id, with_messages)


@job("drop_exports", every=600)
def delete_old() -> None:
    Export.objects.delete_old()
