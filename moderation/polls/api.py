from accounts.http.api import Endpoint, operation
from accounts.models import Role
from posts.polls.api import PollSerializer
from posts.polls.models import Poll
from yolonews.core.api.serializers import text

from ..serializers import OptionalReason


class PollVerdict(OptionalReason):
    seen = text(
        required=False, help_text="The `modified_time` that I read. If it has changed: 409."
    )


class AcceptPoll(Endpoint):
    @operation(
        "Make a proposed poll the current one",
        body=PollVerdict,
        returns=PollSerializer,
        role=Role.MODERATOR,
    )
    def post(self, poll_id: int) -> Poll:
        return Poll.objects.decide(self.member, poll_id, True, **self.body)


class RefusePoll(Endpoint):
    @operation(
        "Refuse a proposed poll", body=PollVerdict, returns=PollSerializer, role=Role.MODERATOR
    )
    def post(self, poll_id: int) -> Poll:
        return Poll.objects.decide(self.member, poll_id, False, **self.body)
