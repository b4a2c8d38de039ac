from rest_framework import serializers

from yolonews.core.api.serializers import Serializer, optional_text

from ..http.api import Endpoint, operation
from ..models import Role
from .models import THEMES, Appearance


class AppearanceSerializer(Serializer):
    theme = serializers.ChoiceField(THEMES, required=False)
    css = optional_text()


class MyAppearance(Endpoint):
    @operation("Read my theme and CSS", returns=AppearanceSerializer, role=Role.MEMBER)
    def get(self) -> Appearance:
        return Appearance.objects.of(self.member)

    @operation("Change my theme or CSS", body=AppearanceSerializer, returns=AppearanceSerializer)
    def patch(self) -> Appearance:
        return Appearance.objects.update(self.member, **self.body)
