from base64 import b64decode

from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import Role
from yolonews.core.api.serializers import Serializer, name_list, optional_text, text
from yolonews.core.errors import Invalid
from yolonews.core.store.paging import Page, page_of_list

from ..serializers import OptionalReason
from .checklist import Step, steps
from .models import ACCESS, FEDERATION, SIGN_UP_POLICIES, TAG_POLICIES, Banner, SiteSettings


class SiteWords(Serializer):
    name = optional_text()
    description = optional_text()
    about = optional_text()
    rules = optional_text()


class SiteSerializer(Serializer):
    name = serializers.CharField(source="site.name")
    description = text(source="site.description")
    sign_up = serializers.ChoiceField(SIGN_UP_POLICIES, source="site.sign_up")
    about = text()
    rules = text()
    languages = name_list(source="site.offered_languages", help_text="That readers can choose.")
    translations = serializers.DictField(child=SiteWords(), help_text="By language.")
    tag_policy = serializers.ChoiceField(TAG_POLICIES, source="site.tag_policy")
    question = text(source="site.question", help_text="For those who apply.")
    probation = serializers.BooleanField(source="switches.probation")
    proof_of_work = serializers.BooleanField(source="switches.proof_of_work")
    confirmed_address = serializers.BooleanField(source="switches.confirmed_address")
    access = serializers.ChoiceField(ACCESS, source="site.access")
    read_only = serializers.BooleanField(source="switches.read_only")  # type: ignore[assignment]
    notice = text(source="site.notice", help_text="Shown while it is read-only.")
    boards = serializers.BooleanField(source="switches.boards")
    newsroom = serializers.BooleanField(source="switches.newsroom")
    polls = serializers.BooleanField(source="switches.polls")
    federation = serializers.ChoiceField(FEDERATION, source="site.federation")
    federation_group = text(source="site.federation_group")
    remote_votes = serializers.BooleanField(source="switches.remote_votes")
    css = text()
    logo_path = serializers.CharField(allow_null=True)
    headline_id = serializers.IntegerField(allow_null=True)


class SiteChange(OptionalReason):
    name = text(required=False)
    description = optional_text()
    sign_up = serializers.ChoiceField(SIGN_UP_POLICIES, required=False)
    about = optional_text()
    rules = optional_text()
    languages = name_list(required=False, help_text="The default one is always offered.")
    translations = serializers.DictField(
        child=SiteWords(), required=False, help_text="By language."
    )
    tag_policy = serializers.ChoiceField(TAG_POLICIES, required=False)
    question = optional_text()
    probation = serializers.BooleanField(required=False)
    proof_of_work = serializers.BooleanField(required=False)
    confirmed_address = serializers.BooleanField(required=False)
    access = serializers.ChoiceField(ACCESS, required=False)
    read_only = serializers.BooleanField(required=False)  # type: ignore[assignment]
    notice = optional_text()
    boards = serializers.BooleanField(required=False)
    newsroom = serializers.BooleanField(required=False)
    polls = serializers.BooleanField(required=False)
    federation = serializers.ChoiceField(
        FEDERATION, required=False, help_text="What other servers have copied can't be recalled."
    )
    federation_group = text(
        required=False, help_text="The name under which posts without a section are followed."
    )
    remote_votes = serializers.BooleanField(
        required=False, help_text="Whether they count on those posts."
    )
    css = optional_text()


class NewLogo(Serializer):
    logo = text(help_text="The image, in Base64.")


class NewBanner(Serializer):
    text = text()


class BannerSerializer(NewBanner):
    id = serializers.IntegerField()
    html = text()


class SiteDetail(Endpoint):
    @operation("Read the site's settings", returns=SiteSerializer)
    def get(self) -> SiteSettings:
        return SiteSettings.objects.get()

    @operation(
        "Change the site's settings", body=SiteChange, returns=SiteSerializer, role=Role.ADMIN
    )
    def patch(self) -> SiteSettings:
        return SiteSettings.objects.update(self.member, **self.body)


class Logo(Endpoint):
    @operation("Set the logo", body=NewLogo, returns=SiteSerializer, role=Role.ADMIN)
    def put(self) -> SiteSettings:
        try:
            content = b64decode(self.body["logo"])
        except ValueError:
            raise Invalid.of(logo=_("The logo must be in Base64.")) from None
        return SiteSettings.objects.set_logo(self.member, content)

    @operation("Remove the logo", role=Role.ADMIN)
    def delete(self) -> None:
        SiteSettings.objects.remove_logo(self.member)


class Banners(Endpoint):
    @operation("List the home page's banners", lists=BannerSerializer)
    def get(self) -> Page[Banner]:
        return page_of_list(Banner.objects.all(), self.window)

    @operation("Add a banner", body=NewBanner, creates=BannerSerializer, role=Role.ADMIN)
    def post(self) -> Banner:
        return Banner.objects.add(self.member, **self.body, idempotency_key=self.idempotency_key)


class BannerDetail(Endpoint):
    @operation("Remove a banner", role=Role.ADMIN)
    def delete(self, banner_id: int) -> None:
        Banner.objects.remove(self.member, banner_id)


class StepSerializer(Serializer):
    name = serializers.CharField()
    done = serializers.BooleanField()
    path = serializers.CharField()
    title = serializers.CharField()


class Checklist(Endpoint):
    @operation("List a new site's first steps", lists=StepSerializer, role=Role.ADMIN)
    def get(self) -> Page[Step]:
        return page_of_list(steps(), self.window)
