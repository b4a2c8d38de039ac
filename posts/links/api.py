from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import Role
from yolonews.core.api.serializers import Serializer, text
from yolonews.core.store.paging import Page, page_of_list

from .models import Language


class LanguageName(Serializer):
    name = text()


class LanguageSerializer(LanguageName):
    code = serializers.CharField()


class Languages(Endpoint):
    @operation("List the languages that a link can carry", lists=LanguageSerializer)
    def get(self) -> Page[Language]:
        return page_of_list(Language.objects.all(), self.window)


class LanguageDetail(Endpoint):
    @operation(
        "Add or rename a language", body=LanguageName, returns=LanguageSerializer, role=Role.ADMIN
    )
    def put(self, code: str) -> Language:
        return Language.objects.save(self.member, code, self.body["name"])

    @operation("Drop a language; links that have it keep it", role=Role.ADMIN)
    def delete(self, code: str) -> None:
        Language.objects.remove(self.member, code)
