from rest_framework import serializers

from yolonews.core.api.serializers import Serializer, text

from .models import Role


class OwnersProof(Serializer):
    password = text(
        required=False,
        help_text="Without one, the account needs a fresh sign-in with its provider.",
    )


class Profile(Serializer):
    id = serializers.IntegerField()
    username = serializers.CharField()
    karma = serializers.IntegerField()
    role = serializers.ChoiceField([role.value for role in Role])
    is_bot = serializers.BooleanField()
    about = text()
    avatar_url = serializers.URLField()
    created_at = serializers.DateTimeField()


class SanctionSerializer(Serializer):
    kind = serializers.CharField(help_text="`block`, `plonk` or `ban`.")
    until = serializers.DateTimeField(allow_null=True)
    reason = text()


class Account(Profile):
    """A profile as its owner sees it."""

    email = text()
