from rest_framework import serializers

from yolonews.core.api.shapes import Shape, optional_text

from ..entrances.api import Endpoint, operation
from ..models import Role
from .models import THEMES, Appearance


class AppearanceShape(Shape):
    theme = serializers.ChoiceField(THEMES, required=False)
    css = optional_text()


class MyAppearance(Endpoint):
    @operation("Read my theme and CSS", returns=AppearanceShape, role=Role.MEMBER)
    def get(self) -> Appearance:
        return Appearance.objects.of(self.member)

    @operation("Change my theme or CSS", body=AppearanceShape, returns=AppearanceShape)
    def patch(self) -> Appearance:
        return Appearance.objects.update(self.member, **self.body)
