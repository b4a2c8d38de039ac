from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import Role
from yolonews.core.api.serializers import Serializer, name_list, optional_text, text
from yolonews.core.store.paging import Page, page_of_list

from .models import Tag


class TagDetails(Serializer):
    description = optional_text()
    category = optional_text()
    synonyms = name_list(required=False)
    rank_weight = serializers.IntegerField(
        required=False, help_text="From -5 to 5. Each step doubles or halves a post's rank."
    )
    staff_only = serializers.BooleanField(required=False)
    not_for_newcomers = serializers.BooleanField(required=False)
    retired = serializers.BooleanField(required=False)


class TagChange(TagDetails):
    reason = optional_text()


class ListedTag(TagDetails):
    tag = serializers.CharField()


class TagMerge(Serializer):
    into = text()
    reason = optional_text()


class FollowedTag(Serializer):
    tag = serializers.CharField()


class ListedTags(Endpoint):
    @operation("List the tags that staff have described", lists=ListedTag)
    def get(self) -> Page[Tag]:
        return page_of_list(list(Tag.objects.listed().values()), self.window)


class ModeratedTag(Endpoint):
    @operation("Read a tag's settings", returns=ListedTag, role=Role.MODERATOR)
    def get(self, tag: str) -> Tag:
        return Tag.objects.get(tag)

    @operation("List a tag, or change it", body=TagChange, returns=ListedTag, role=Role.MODERATOR)
    def put(self, tag: str) -> Tag:
        return Tag.objects.describe(self.member, tag, **self.body)


class MergedTag(Endpoint):
    @operation(
        "Rename a tag, or merge it into another",
        body=TagMerge,
        returns=ListedTag,
        role=Role.MODERATOR,
    )
    def post(self, tag: str) -> Tag:
        return Tag.objects.merge(self.member, tag, **self.body)


class FollowedTags(Endpoint):
    @operation("List the tags that I follow", lists=FollowedTag, role=Role.MEMBER)
    def get(self) -> Page[dict[str, str]]:
        return page_of_list(
            [{"tag": tag} for tag in Tag.objects.followed_by(self.member)], self.window
        )


class TagFollow(Endpoint):
    @operation("Follow a tag into my timeline")
    def put(self, tag: str) -> None:
        Tag.objects.set_followed(self.member, tag, True)

    @operation("Stop following a tag")
    def delete(self, tag: str) -> None:
        Tag.objects.set_followed(self.member, tag, False)
