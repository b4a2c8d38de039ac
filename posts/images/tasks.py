from yolonews.core.events import handles

from .models import Image


@handles("ImageWanted")
def fetch_image(uri: str) -> None:
    Image.objects.refresh(uri)
