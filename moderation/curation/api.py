from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import SectionRole
from yolonews.core.api.serializers import identifier, optional_text

from ..serializers import OptionalReason
from .models import Curation


class MergeInto(OptionalReason):
    into = identifier()


class NewPin(OptionalReason):
    label = optional_text()  # type: ignore[assignment]
    tag = optional_text(help_text="Without one, it is pinned to the front page.")
    in_section = serializers.BooleanField(
        default=False, help_text="Pins it to its section instead."
    )
    until = serializers.DateTimeField(required=False, allow_null=True)


class Pace(OptionalReason):
    seconds = serializers.IntegerField(min_value=1, max_value=86400, default=600)


class Merge(Endpoint):
    @operation("Merge a duplicate into another post", body=MergeInto, role=SectionRole.MODERATOR)
    def put(self, post_id: int) -> None:
        Curation.objects.merge(self.member, post_id, **self.body)

    @operation("Undo the merging of a duplicate", body=OptionalReason, role=SectionRole.MODERATOR)
    def delete(self, post_id: int) -> None:
        Curation.objects.unmerge(self.member, post_id, **self.body)


class Pin(Endpoint):
    @operation("Pin a post", body=NewPin, role=SectionRole.MODERATOR)
    def put(self, post_id: int) -> None:
        Curation.objects.pin(self.member, post_id, **self.body)

    @operation("Unpin a post", body=OptionalReason, role=SectionRole.MODERATOR)
    def delete(self, post_id: int) -> None:
        Curation.objects.unpin(self.member, post_id, **self.body)


class SlowMode(Endpoint):
    @operation(
        "Make each member wait between comments in a thread", body=Pace, role=SectionRole.MODERATOR
    )
    def put(self, post_id: int) -> None:
        Curation.objects.set_slow_mode(self.member, post_id, **self.body)

    @operation("End a thread's slow mode", body=OptionalReason, role=SectionRole.MODERATOR)
    def delete(self, post_id: int) -> None:
        Curation.objects.set_slow_mode(self.member, post_id, 0, **self.body)


class Official(Endpoint):
    @operation(
        "Mark a comment by staff as official", body=OptionalReason, role=SectionRole.MODERATOR
    )
    def put(self, comment_id: int) -> None:
        Curation.objects.set_official(self.member, comment_id, True, **self.body)

    @operation(
        "Take the official mark from a comment", body=OptionalReason, role=SectionRole.MODERATOR
    )
    def delete(self, comment_id: int) -> None:
        Curation.objects.set_official(self.member, comment_id, False, **self.body)
