from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from yolonews.core.api.serializers import Paging, Serializer, identifier, optional_text, text
from yolonews.core.http import require_own_origin
from yolonews.core.store.paging import Page

from ..models import State
from ..serializers import PostSerializer
from .models import CHANGES, Poll


class AnswerSerializer(Serializer):
    id = serializers.IntegerField()
    text = serializers.CharField()
    votes = serializers.IntegerField()


class PollSerializer(PostSerializer):
    base_source = "post"

    state = serializers.CharField(source="post.state")
    reason = text(source="post.reason", help_text="Why it was refused.")
    answers = AnswerSerializer(many=True)
    modified_time = text(source="post.modified_time", help_text="Changes with each edit.")
    is_current = serializers.BooleanField()
    my_answer = serializers.IntegerField(allow_null=True)


class NewPoll(Serializer):
    language = optional_text(help_text="Its code, such as `fr`. By default, my own.")
    title = text()
    answers = serializers.ListField(child=text())


class PollChange(Serializer):
    language = optional_text(help_text="Its code, such as `fr`. By default, my own.")
    title = text(required=False)
    answers = serializers.ListField(child=text(), required=False)
    answer_ids = serializers.ListField(
        child=identifier(allow_null=True),
        required=False,
        help_text="For each of `answers`, the id of the one that it stands for, or null.",
    )
    changed_answers = serializers.ChoiceField(
        CHANGES,
        required=False,
        help_text="Whether a changed answer keeps its votes, or loses them.",
    )
    seen = text(
        required=False, help_text="The `modified_time` that I read. If it has changed: 409."
    )


class Choice(Serializer):
    answer_id = identifier()


class PollFilter(Paging):
    state = serializers.ChoiceField(
        [State.PUBLISHED.value, State.CANDIDATE.value], default=State.PUBLISHED.value
    )


class Polls(Endpoint):
    @operation(
        "List polls, or the proposed ones that I may see", query=PollFilter, lists=PollSerializer
    )
    def get(self) -> Page[Poll]:
        if self.query["state"] == State.CANDIDATE:
            return Poll.objects.proposed(self.member, self.window)
        return Poll.objects.published(self.viewer, self.window)

    @operation("Propose a poll", body=NewPoll, creates=PollSerializer)
    def post(self) -> Poll:
        return Poll.objects.propose(
            self.member, **self.in_my_language(self.body), idempotency_key=self.idempotency_key
        )


class PollDetail(Endpoint):
    @operation("Read a poll", returns=PollSerializer)
    def get(self, poll_id: int) -> Poll:
        return Poll.objects.get(poll_id, self.viewer)

    @operation("Edit a poll", body=PollChange, returns=PollSerializer)
    def patch(self, poll_id: int) -> Poll:
        return Poll.objects.edit(self.member, poll_id, **self.body)


class PollAnswer(Endpoint):
    @operation("Answer the current poll", body=Choice, returns=PollSerializer, role=None)
    def post(self, poll_id: int) -> Poll:
        if self.viewer is None:
            require_own_origin(self.request)
        return Poll.objects.answer(
            self.viewer, poll_id, self.body["answer_id"], address=self.address
        )
