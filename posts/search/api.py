from rest_framework import serializers

from accounts.entrances.api import Endpoint, operation
from yolonews.core.api.shapes import Paging, text
from yolonews.core.paging import Page

from ..models import Post
from ..shapes import PostShape
from .models import ORDERS, Search


class SearchQuery(Paging):
    q = text(default="", help_text="Words, and any of `tag:`, `domain:` and `by:`.")
    sort = serializers.ChoiceField(ORDERS, default=ORDERS[0])


class SearchResults(Endpoint):
    @operation("Search posts", query=SearchQuery, lists=PostShape)
    def get(self) -> Page[Post]:
        return Search.objects.find(self.query["q"], self.query["sort"], self.viewer, self.window)
