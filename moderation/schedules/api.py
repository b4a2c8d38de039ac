from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import Role
from yolonews.core.api.serializers import Serializer, name_list, optional_text, text
from yolonews.core.store.paging import Page, page_of_list

from .models import REPEATS, Schedule


class NewSchedule(Serializer):
    title = text(help_text="It and the text may have {date}, {month}, {week} and {year}.")
    repeat = serializers.ChoiceField(REPEATS)
    starts_at = serializers.DateTimeField(help_text="Later ones keep its time on the site's clock.")
    tags = name_list(required=False, max_length=100)
    section = optional_text()
    pinned = serializers.BooleanField(default=False, help_text="Each, until the next.")
    text = optional_text()


class ScheduleSerializer(Serializer):
    id = serializers.IntegerField()
    title = text()
    repeat = serializers.ChoiceField(REPEATS)
    next_at = serializers.DateTimeField()
    next_title = text()
    tags = name_list(source="tag_list")
    section = serializers.CharField(source="section_name", allow_null=True)
    pinned = serializers.BooleanField()
    text = text()


class Schedules(Endpoint):
    @operation("List the recurring posts", lists=ScheduleSerializer, role=Role.MODERATOR)
    def get(self) -> Page[Schedule]:
        return page_of_list(Schedule.objects.of(self.member), self.window)

    @operation(
        "Set up a recurring post", body=NewSchedule, creates=ScheduleSerializer, role=Role.MODERATOR
    )
    def post(self) -> Schedule:
        return Schedule.objects.add(self.member, **self.body, idempotency_key=self.idempotency_key)


class ScheduleDetail(Endpoint):
    @operation("End a recurring post", role=Role.MODERATOR)
    def delete(self, schedule_id: int) -> None:
        Schedule.objects.remove(self.member, schedule_id)
