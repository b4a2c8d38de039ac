from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from yolonews.core.api.serializers import Paging, text
from yolonews.core.store.paging import Page

from ..models import Post
from ..serializers import PostSerializer
from .models import ORDERS, Search


class SearchQuery(Paging):
    q = text(default="", help_text="Words, and any of `tag:`, `domain:` and `by:`.")
    sort = serializers.ChoiceField(ORDERS, default=ORDERS[0])


class SearchResults(Endpoint):
    @operation("Search posts", query=SearchQuery, lists=PostSerializer)
    def get(self) -> Page[Post]:
        return Search.objects.find(self.query["q"], self.query["sort"], self.viewer, self.window)
