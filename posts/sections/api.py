from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import Role, SectionRole, User
from yolonews.core.api.serializers import (
    Json,
    PostPaging,
    Serializer,
    name_list,
    optional_text,
    text,
)
from yolonews.core.store.paging import Page, page_of_list

from ..lists.queries import PERIODS
from ..models import Post
from ..serializers import PostSerializer
from .models import Section, Visibility
from .people import Bar, People

VISIBILITIES = [each.value for each in Visibility]


class SectionWords(Serializer):
    title = optional_text()
    description = optional_text()
    rules = optional_text()


class SectionSerializer(Serializer):
    name = serializers.CharField()
    title = serializers.CharField()
    description = text()
    icon = text()
    visibility = serializers.ChoiceField(VISIBILITIES)
    listed = serializers.BooleanField(help_text="If it is private: members can ask to join.")
    on_front = serializers.BooleanField()
    moderators_only = serializers.BooleanField()
    archived = serializers.BooleanField()
    federated = serializers.BooleanField(
        help_text="It counts while the section is public, and the site federates."
    )
    remote_votes = serializers.BooleanField(help_text="Whether they count for rank.")
    mirror_of = text()
    mirror_state = text(help_text="`asked`, `following` or `refused`, if it is a mirror.")
    path = serializers.CharField()


class SectionDetails(SectionSerializer):
    board = serializers.CharField(help_text="Its channel.")
    rules = text()
    translations = serializers.DictField(child=SectionWords(), help_text="By language.")
    moderators = name_list()
    admitted = serializers.BooleanField(help_text="Whether I may enter.")
    followed = serializers.BooleanField()
    muted = serializers.BooleanField()


class SectionChange(Serializer):
    name = text(required=False)
    title = text(required=False)
    description = optional_text()
    icon = optional_text(help_text="An emoji.")
    rules = optional_text()
    translations = serializers.DictField(child=SectionWords(), required=False)
    visibility = serializers.ChoiceField(VISIBILITIES, required=False)
    listed = serializers.BooleanField(required=False)
    on_front = serializers.BooleanField(required=False)
    moderators_only = serializers.BooleanField(required=False)
    archived = serializers.BooleanField(required=False)
    federated = serializers.BooleanField(required=False)
    remote_votes = serializers.BooleanField(required=False)
    mirror_of = optional_text(
        help_text="A remote community, as `name@host` or by its address. Empty ends it."
    )
    reason = optional_text()


class NewSection(SectionChange):
    name = text()
    title = text()
    from_tag = optional_text(help_text="This tag's posts, followers and mutes move to it.")


class SectionSorting(PostPaging):
    sort = serializers.ChoiceField(("top", "latest", "active", "best"), default="top")
    period = serializers.ChoiceField(list(PERIODS), default="week", help_text="For `best`.")


class SectionMember(Serializer):
    username = serializers.CharField()


class NewBar(Serializer):
    days = serializers.IntegerField()
    reason = text()


class BarSerializer(SectionMember):
    until = serializers.DateTimeField()
    reason = text()


def _details(section: Section, viewer: User | None) -> Json:
    admitted, people = section.admits(viewer), People.objects
    translations = Section.objects.translations(section)
    return SectionSerializer.dump(section) | {
        "board": section.board,
        "rules": Section.objects.rules(section).get("rules", "") if admitted else "",
        "translations": translations if admitted else {},
        "moderators": [user.username for user in people.moderators(section) if admitted],
        "admitted": admitted,
        "followed": bool(viewer and section.id in people.followed_ids(viewer)),
        "muted": bool(viewer and section.id in people.muted_ids(viewer)),
    }


class InSection(Endpoint):
    def known(self, name: str) -> Section:
        return Section.objects.known_as(name, self.viewer, self.visit.versions)

    def entered(self, name: str) -> Section:
        return Section.objects.named(name, self.viewer, self.visit.versions)


class Sections(Endpoint):
    @operation("List the sections that I can see", lists=SectionSerializer)
    def get(self) -> Page[Section]:
        return page_of_list(Section.objects.directory().known_to(self.viewer), self.window)

    @operation("Make a section", body=NewSection, creates=SectionDetails, role=Role.ADMIN)
    def post(self) -> Json:
        made = Section.objects.create(
            self.member, **self.body, idempotency_key=self.idempotency_key
        )
        return _details(made, self.member)


class SectionDetail(InSection):
    @operation("Read a section", returns=SectionDetails)
    def get(self, name: str) -> Json:
        return _details(self.known(name), self.viewer)

    @operation("Change a section", body=SectionChange, returns=SectionDetails, role=Role.ADMIN)
    def patch(self, name: str) -> Json:
        return _details(
            Section.objects.update(self.member, self.entered(name), **self.body), self.member
        )


class SectionPosts(InSection):
    @operation("List a section's posts", query=SectionSorting, lists=PostSerializer)
    def get(self, name: str) -> Page[Post]:
        sort, period = self.query["sort"], self.query["period"]
        return Post.objects.in_order(sort, period, self.viewer, self.window, self.entered(name))


class Following(InSection):
    @operation("Follow a section, in my timeline and digest")
    def put(self, name: str) -> None:
        People.objects.set_followed(self.member, self.entered(name), True)

    @operation("Stop following a section")
    def delete(self, name: str) -> None:
        People.objects.set_followed(self.member, self.known(name), False)


class Muting(InSection):
    @operation("Mute a section")
    def put(self, name: str) -> None:
        People.objects.set_muted(self.member, self.entered(name), True)

    @operation("Unmute a section")
    def delete(self, name: str) -> None:
        People.objects.set_muted(self.member, self.known(name), False)


class MyRequest(InSection):
    @operation("Ask to join a listed private section")
    def put(self, name: str) -> None:
        People.objects.set_asking(self.member, self.known(name), True)

    @operation("Take back my request to join")
    def delete(self, name: str) -> None:
        People.objects.set_asking(self.member, self.known(name), False)


class Requests(InSection):
    @operation("List who asks to join a section", lists=SectionMember, role=SectionRole.MODERATOR)
    def get(self, name: str) -> Page[User]:
        return People.objects.requests(self.member, self.entered(name), self.window)


class Members(InSection):
    @operation("Read a section's list", lists=SectionMember, role=SectionRole.MODERATOR)
    def get(self, name: str) -> Page[User]:
        return People.objects.members(self.member, self.entered(name), self.window)


class Member(InSection):
    @operation("Put someone on a section's list", role=SectionRole.MODERATOR)
    def put(self, name: str, user: str) -> None:
        People.objects.set_member(self.member, self.entered(name), User.objects.named(user), True)

    @operation("Take someone off a section's list, turn down their request, or leave")
    def delete(self, name: str, user: str) -> None:
        People.objects.set_member(self.member, self.entered(name), User.objects.named(user), False)


class Moderator(InSection):
    @operation("Make someone a moderator of a section", role=Role.ADMIN)
    def put(self, name: str, user: str) -> None:
        People.objects.set_moderator(
            self.member, self.entered(name), User.objects.named(user), True
        )

    @operation("End someone's moderation of a section, as an admin, or my own")
    def delete(self, name: str, user: str) -> None:
        People.objects.set_moderator(
            self.member, self.entered(name), User.objects.named(user), False
        )


class Bars(InSection):
    @operation("List who is barred from a section", lists=BarSerializer, role=SectionRole.MODERATOR)
    def get(self, name: str) -> Page[Bar]:
        return page_of_list(People.objects.bars(self.member, self.entered(name)), self.window)


class BarDetail(InSection):
    @operation("Bar someone from writing in a section", body=NewBar, role=SectionRole.MODERATOR)
    def put(self, name: str, user: str) -> None:
        People.objects.bar(self.member, self.entered(name), User.objects.named(user), **self.body)

    @operation("Lift a bar", role=SectionRole.MODERATOR)
    def delete(self, name: str, user: str) -> None:
        People.objects.unbar(self.member, self.entered(name), User.objects.named(user))
