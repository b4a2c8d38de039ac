from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import Role, SectionRole
from yolonews.core.api.serializers import optional_text, text

from ..serializers import Explained, OptionalReason, TargetSerializer
from ..targets import Target
from .models import Content


class Correction(OptionalReason):
    title = text(required=False)
    url = optional_text()
    section = optional_text(
        help_text="For the site's staff: moves it there or, if empty, out of any."
    )
    tags = serializers.ListField(child=text(), required=False, max_length=100)


class RemovalSerializer(Explained):
    keep_comments = serializers.BooleanField(
        default=False, help_text="Without this, a post's thread is hidden with it."
    )


class ModeratedItem(Endpoint):
    @operation(
        "Read a post, comment or message, even a removed one",
        returns=TargetSerializer,
        role=SectionRole.MODERATOR,
    )
    def get(self, item_id: int, kind: str = "post") -> Target:
        return Content.objects.get(self.member, kind, item_id)


class ModeratedPost(ModeratedItem):
    @operation(
        "Correct a post's title, link or tags, or move it",
        body=Correction,
        returns=TargetSerializer,
        role=SectionRole.MODERATOR,
    )
    def patch(self, item_id: int) -> Target:
        return Content.objects.edit_post(self.member, item_id, **self.body)


class Removal(Endpoint):
    @operation("Remove it, closing its reports", body=RemovalSerializer, role=SectionRole.MODERATOR)
    def post(self, kind: str, item_id: int) -> None:
        Content.objects.set_removed(self.member, kind, item_id, True, **self.body)


class Restoration(Endpoint):
    @operation("Restore it", body=Explained, role=SectionRole.MODERATOR)
    def post(self, kind: str, item_id: int) -> None:
        Content.objects.set_removed(self.member, kind, item_id, False, **self.body)


class ThreadLock(Endpoint):
    @operation("Lock a thread", body=OptionalReason, role=SectionRole.MODERATOR)
    def put(self, post_id: int) -> None:
        Content.objects.set_locked(self.member, post_id, True, **self.body)

    @operation("Unlock a thread", body=OptionalReason, role=SectionRole.MODERATOR)
    def delete(self, post_id: int) -> None:
        Content.objects.set_locked(self.member, post_id, False, **self.body)


class Headline(Endpoint):
    @operation("Make a post the home page's headline", body=OptionalReason, role=Role.MODERATOR)
    def put(self, post_id: int) -> None:
        Content.objects.set_headline(self.member, post_id, True, **self.body)

    @operation("Take the headline from a post", body=OptionalReason, role=Role.MODERATOR)
    def delete(self, post_id: int) -> None:
        Content.objects.set_headline(self.member, post_id, False, **self.body)
