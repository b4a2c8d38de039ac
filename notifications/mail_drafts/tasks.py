from yolonews.core.background import queues

from .models import MailDraft


@queues.mail.handles("MailDraftKept")
def send_link(user_id: int, draft_id: str) -> None:
    MailDraft.objects.send_link(user_id, draft_id)
