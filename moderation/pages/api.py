from rest_framework import serializers

from accounts.http.access import require_membership
from accounts.http.api import Endpoint, operation
from accounts.models import Role
from yolonews.core.api.serializers import Json, Serializer, optional_text, text
from yolonews.core.site import LEGAL_PAGES
from yolonews.core.store.paging import Page, page_of_list

from . import privacy
from .models import SitePage


class PageLanguage(Serializer):
    language = text(required=False, help_text="Empty for the general text.")


class PageText(Serializer):
    title = text()
    language = optional_text(help_text="For a translation. The general text must come first.")
    in_footer = serializers.BooleanField(required=False, help_text="The legal pages always are.")
    seen = serializers.IntegerField(required=False, help_text="The `version` that this replaces.")
    text = text()


class PageVersion(Serializer):
    slug = serializers.CharField()
    title = serializers.CharField()
    language = text()
    version = serializers.IntegerField()
    updated_at = serializers.DateTimeField()
    text = serializers.CharField()


class PageSerializer(PageVersion):
    in_footer = serializers.BooleanField()
    path = serializers.CharField()
    html = serializers.CharField()


class PageRevision(PageVersion):
    author = serializers.CharField(allow_null=True)


class PrivacyDraft(Serializer):
    text = text()


class Pages(Endpoint):
    @operation("List the site's pages", lists=PageSerializer)
    def get(self) -> Page[SitePage]:
        return page_of_list(SitePage.objects.all(), self.window)


class PageDetail(Endpoint):
    @operation("Read a page, by default in my language", query=PageLanguage, returns=PageSerializer)
    def get(self, slug: str) -> SitePage:
        if slug not in LEGAL_PAGES:
            require_membership(self.visit)
        return SitePage.objects.get(slug, self.query.get("language"))

    @operation("Write a page", body=PageText, returns=PageSerializer, role=Role.ADMIN)
    def put(self, slug: str) -> SitePage:
        return SitePage.objects.save(self.member, slug, **self.body)

    @operation("Delete a page, or one translation", query=PageLanguage, role=Role.ADMIN)
    def delete(self, slug: str) -> None:
        SitePage.objects.delete(self.member, slug, self.query.get("language", ""))


class PageHistory(Endpoint):
    @operation("List a page's versions", lists=PageRevision, role=Role.ADMIN)
    def get(self, slug: str) -> Page[SitePage]:
        return SitePage.objects.history(self.member, slug, self.window)


class Privacy(Endpoint):
    @operation("Get a start for the privacy page", returns=PrivacyDraft, role=Role.ADMIN)
    def get(self) -> Json:
        return {"text": privacy.draft(self.visit.site)}
