from rest_framework import serializers
from rest_framework.parsers import MultiPartParser

from accounts.http.api import Endpoint, operation
from accounts.models import Role
from accounts.tokens.models import Scope
from yolonews.core.api.serializers import Serializer
from yolonews.core.store.paging import Page, page_of_list

from .models import Upload


class NewUpload(Serializer):
    file = serializers.FileField(help_text="PNG, JPEG, GIF, WebP or AVIF. It is stored as WebP.")


class UploadSerializer(Serializer):
    name = serializers.CharField()
    url = serializers.URLField()
    path = serializers.CharField(help_text="Best for Markdown on this site.")
    size = serializers.IntegerField(help_text="In bytes.")
    width = serializers.IntegerField()
    height = serializers.IntegerField()
    filename = serializers.CharField(help_text="Of an imported attachment; else empty.")
    created_at = serializers.DateTimeField()


class Uploads(Endpoint):
    parser_classes = (MultiPartParser,)

    @operation("List my pictures", lists=UploadSerializer, role=Role.MEMBER)
    def get(self) -> Page[Upload]:
        return page_of_list(Upload.objects.of(self.member), self.window)

    @operation("Upload a picture", body=NewUpload, creates=UploadSerializer)
    def post(self) -> Upload:
        return Upload.objects.add(self.member, self.body["file"].read())


class UploadDetail(Endpoint):
    @operation("Delete one of my pictures")
    def delete(self, name: str) -> None:
        Upload.objects.delete(self.member.id, name)


class MyAvatar(Endpoint):
    parser_classes = (MultiPartParser,)

    @operation("Upload my avatar", body=NewUpload, returns=UploadSerializer, scope=Scope.ACCOUNT)
    def put(self) -> Upload:
        return Upload.objects.add(self.member, self.body["file"].read(), as_avatar=True)

    @operation("Delete my uploaded avatar", scope=Scope.ACCOUNT)
    def delete(self) -> None:
        Upload.objects.remove_avatar(self.member)
