from yolonews.core.api.serializers import Serializer, name_list, optional_text

from ..http.api import Endpoint, operation
from ..models import Role
from .models import Preferences


class PreferencesSerializer(Serializer):
    language = optional_text(
        help_text="One that the site offers. Empty: as `Accept-Language` says."
    )
    content_languages = name_list(required=False, help_text="That my lists show. Empty: all.")
    time_zone = optional_text(help_text="Such as `Europe/Paris`.")


class MyPreferences(Endpoint):
    @operation("Read my preferences", returns=PreferencesSerializer, role=Role.MEMBER)
    def get(self) -> Preferences:
        return Preferences.objects.of(self.member)

    @operation("Change my preferences", body=PreferencesSerializer, returns=PreferencesSerializer)
    def patch(self) -> Preferences:
        return Preferences.objects.update(self.member, **self.body)
