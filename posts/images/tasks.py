from yolonews.core.background import queues

from .models import Image


@queues.images.handles("ImageWanted")
def fetch_image(uri: str) -> None:
    Image.objects.refresh(uri)
