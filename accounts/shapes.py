from rest_framework import serializers

from yolonews.core.api.shapes import Shape, text

from .models import Role


class OwnersProof(Shape):
    password = text(
        required=False, help_text="Needed with a browser's sign-in, and else checked if given."
    )


class Profile(Shape):
    id = serializers.IntegerField()
    username = serializers.CharField()
    karma = serializers.IntegerField()
    role = serializers.ChoiceField([role.value for role in Role])
    about = text()
    avatar_url = serializers.URLField()
    created_at = serializers.DateTimeField()


class SanctionShape(Shape):
    kind = serializers.CharField(help_text="`block`, `plonk` or `ban`.")
    until = serializers.DateTimeField(allow_null=True)
    reason = text()


class Account(Profile):
    """A profile as its owner sees it."""

    email = text()
