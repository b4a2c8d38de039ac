from rest_framework import serializers

from yolonews.core.api.serializers import Serializer, name_list, optional_text

from ..http.api import Endpoint, operation
from ..models import Role
from .models import DIGESTS, SENDERS, Preferences


class PreferencesSerializer(Serializer):
    language = optional_text(
        help_text="One that the site offers. Empty: as `Accept-Language` says."
    )
    content_languages = name_list(required=False, help_text="That my lists show. Empty: all.")
    time_zone = optional_text(help_text="Such as `Europe/Paris`.")
    mail_replies = serializers.BooleanField(required=False)
    mail_mentions = serializers.BooleanField(required=False)
    mail_messages = serializers.BooleanField(required=False)
    mail_moderation = serializers.BooleanField(
        required=False, help_text="What moderators write to me."
    )
    mail_desk = serializers.BooleanField(required=False, help_text="For staff: when work waits.")
    mail_bounced = serializers.BooleanField(
        required=False, help_text="Send false to try my address again."
    )
    digest = serializers.ChoiceField(DIGESTS, required=False)
    messages_from = serializers.ChoiceField(
        SENDERS, required=False, help_text="Who may start a conversation."
    )


class MyPreferences(Endpoint):
    @operation("Read my preferences", returns=PreferencesSerializer, role=Role.MEMBER)
    def get(self) -> Preferences:
        return Preferences.objects.of(self.member)

    @operation("Change my preferences", body=PreferencesSerializer, returns=PreferencesSerializer)
    def patch(self) -> Preferences:
        return Preferences.objects.update(self.member, **self.body)
