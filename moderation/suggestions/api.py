from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from yolonews.core.api.serializers import Json, Serializer, text

from .models import Suggestion


class NewSuggestion(Serializer):
    title = text(required=False)
    tags = serializers.ListField(child=text(), required=False, max_length=100)


class SuggestionOutcome(Serializer):
    applied = serializers.BooleanField(help_text="Enough members agree.")


class Suggestions(Endpoint):
    @operation("Suggest a title or tags for a post", body=NewSuggestion, creates=SuggestionOutcome)
    def post(self, post_id: int) -> Json:
        return {"applied": Suggestion.objects.suggest(self.member, post_id, **self.body)}
