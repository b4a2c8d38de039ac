from yolonews.core.background.events import handles

from .models import Timeline


@handles("PostCreated", "PostRestored", "PostImported")
def fan_out(post_id: int) -> None:
    Timeline.objects.fan_out(post_id)
