from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from accounts.http.api import Endpoint, operation
from posts.comments.models import Comment
from posts.models import Post
from posts.serializers import CommentSerializer, PostSerializer
from yolonews.core.api.serializers import Json, Paging, Serializer, text
from yolonews.core.languages.codes import clean_language
from yolonews.core.store.paging import Page
from yolonews.core.text.validation import validated

from .index import KINDS
from .models import ORDERS, Search
from .throttle import count_search

SYNTAX = (
    'Words, `"a phrase"`, `-word`, `a OR b`, `word*`, an address, and any of '
    "`tag:`, `by:`, `domain:`, `after:`, `before:`, `language:`, `thread:` and `section:`. "
    "What is not public is found only with one of the last two."
)
SNIPPET = "HTML: a part of its text, with `<mark>` around what matches."


class SearchQuery(Paging):
    q = text(default="", help_text=SYNTAX)
    sort = serializers.ChoiceField(ORDERS, default=ORDERS[0])


class FoundPostSerializer(PostSerializer):
    snippet = text(help_text=f"{SNIPPET} Its title, if it has no text.")


class FoundCommentSerializer(CommentSerializer):
    snippet = text(help_text=SNIPPET)


class HintsQuery(Serializer):
    q = text(default="")
    kind = serializers.ChoiceField(KINDS, default=KINDS[0])


class SearchHintsSerializer(Serializer):
    spelling = text(help_text="A query like this one that has results, or nothing.")
    rebuilding = serializers.BooleanField(help_text="Until it is done, results are missing.")


class TitleQuery(Serializer):
    title = text()
    language = text(default="", help_text="The title's. Left out, that of the request.")


class Searching(Endpoint):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        count_search(request, self.viewer)


class SearchResults(Searching):
    @operation("Search posts", query=SearchQuery, lists=FoundPostSerializer)
    def get(self) -> Page[Post]:
        return Search.objects.find(self.query["q"], self.query["sort"], self.viewer, self.window)


class CommentSearchResults(Searching):
    @operation("Search comments", query=SearchQuery, lists=FoundCommentSerializer)
    def get(self) -> Page[Comment]:
        return Search.objects.find_comments(
            self.query["q"], self.query["sort"], self.viewer, self.window
        )


class SearchHints(Searching):
    @operation("Ask why a search finds nothing", query=HintsQuery, returns=SearchHintsSerializer)
    def get(self) -> Json:
        return {
            "spelling": Search.objects.spelling(self.query["q"], self.query["kind"], self.viewer),
            "rebuilding": Search.objects.is_rebuilding(),
        }


class SimilarPosts(Endpoint):
    @operation("List posts with a title like this one", query=TitleQuery, lists=PostSerializer)
    def get(self) -> Page[Post]:
        code = self.query["language"] and validated(
            "language", clean_language, self.query["language"]
        )
        return Page(Search.objects.similar_to_title(self.query["title"], self.viewer, code))
