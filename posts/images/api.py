from accounts.http.api import Endpoint, operation
from yolonews.core.api.serializers import Serializer, text

from .models import Image


class FailedImage(Serializer):
    url = text(help_text="Its original address, or the one on this site.")


class RetryImage(Endpoint):
    @operation("Fetch an image again after a failure", body=FailedImage)
    def post(self) -> None:
        Image.objects.retry(self.member, self.body["url"])
