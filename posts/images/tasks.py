from yolonews.core import outside

from .models import Image


@outside.images.handles("ImageWanted")
def fetch_image(uri: str) -> None:
    Image.objects.refresh(uri)
