from rest_framework import serializers

from accounts.entrances.api import Endpoint, operation
from accounts.models import Role
from yolonews.core.api.shapes import Shape, text
from yolonews.core.paging import Page, page_of_list

from .models import Language


class LanguageName(Shape):
    name = text()


class LanguageShape(LanguageName):
    code = serializers.CharField()


class Languages(Endpoint):
    @operation("List the languages that a link can carry", lists=LanguageShape)
    def get(self) -> Page[Language]:
        return page_of_list(Language.objects.all(), self.window)


class LanguageDetail(Endpoint):
    @operation(
        "Add or rename a language", body=LanguageName, returns=LanguageShape, role=Role.ADMIN
    )
    def put(self, code: str) -> Language:
        return Language.objects.save(self.member, code, self.body["name"])

    @operation("Drop a language; links that have it keep it", role=Role.ADMIN)
    def delete(self, code: str) -> None:
        Language.objects.remove(self.member, code)
