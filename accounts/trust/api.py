from rest_framework import serializers

from yolonews.core.api.serializers import Json, Serializer, name_list

from ..http.api import Endpoint, operation
from ..models import Role
from . import door
from .models import Filters, Probation


class Challenge(Serializer):
    algorithm = serializers.CharField()
    challenge = serializers.CharField()
    maxnumber = serializers.IntegerField()
    salt = serializers.CharField()
    signature = serializers.CharField()


class Standing(Serializer):
    on_probation = serializers.BooleanField()
    seconds_left = serializers.IntegerField()
    votes_left = serializers.IntegerField(help_text="From established members.")


class FilterLists(Serializer):
    hold_words = name_list(required=False)
    refuse_words = name_list(required=False)
    blocked_mail_domains = name_list(required=False)


class NewChallenge(Endpoint):
    @operation("Get an ALTCHA challenge, to sign up with its solution", returns=Challenge)
    def get(self) -> Json:
        return door.challenge()


class MyStanding(Endpoint):
    @operation("See what remains of my probation", returns=Standing, role=Role.MEMBER)
    def get(self) -> Json:
        left = Probation.objects.of(self.member, self.visit.site)
        seconds, votes = (left.seconds_left, left.votes_left) if left else (0, 0)
        return {"on_probation": bool(left), "seconds_left": seconds, "votes_left": votes}


class SiteFilters(Endpoint):
    @operation("Read the spam filters", returns=FilterLists, role=Role.ADMIN)
    def get(self) -> Filters:
        return Filters.objects.get()

    @operation("Change the spam filters", body=FilterLists, returns=FilterLists, role=Role.ADMIN)
    def patch(self) -> Filters:
        return Filters.objects.update(self.member, **self.body)
