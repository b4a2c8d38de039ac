from yolonews.core.background.events import handles

from .models import Dossier


@handles("SpammerBanned")
def purge(user_id: int, moderator: str = "") -> None:
    Dossier.objects.purge(user_id, moderator)
