from accounts.http.api import Endpoint, operation
from accounts.models import Role
from posts.polls.api import PollSerializer
from posts.polls.models import Poll

from ..serializers import OptionalReason


class AcceptPoll(Endpoint):
    @operation(
        "Make a proposed poll the current one",
        body=OptionalReason,
        returns=PollSerializer,
        role=Role.MODERATOR,
    )
    def post(self, poll_id: int) -> Poll:
        return Poll.objects.decide(self.member, poll_id, True, **self.body)


class RefusePoll(Endpoint):
    @operation(
        "Refuse a proposed poll", body=OptionalReason, returns=PollSerializer, role=Role.MODERATOR
    )
    def post(self, poll_id: int) -> Poll:
        return Poll.objects.decide(self.member, poll_id, False, **self.body)
