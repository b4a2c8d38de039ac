from accounts.http.api import Endpoint, operation
from accounts.models import Role
from yolonews.core.api.serializers import Json, Serializer, text
from yolonews.core.store.paging import Page
from yolonews.core.text.links import clean_url
from yolonews.core.text.validation import validated

from ..models import Post
from ..serializers import PostSerializer
from .titles import title_of


class Address(Serializer):
    url = text()


class SuggestedTitle(Serializer):
    title = text(help_text="Empty if the page has none, or can't be fetched.")


class LinkTitle(Endpoint):
    @operation("Fetch a page's title", body=Address, returns=SuggestedTitle)
    def post(self) -> Json:
        return {"title": title_of(validated("url", clean_url, self.body["url"]), self.member)}


class LinkDiscussions(Endpoint):
    @operation(
        "List the newest posts that have a link",
        query=Address,
        lists=PostSerializer,
        role=Role.MEMBER,
    )
    def get(self) -> Page[Post]:
        return Page(
            Post.objects.with_link(
                validated("url", clean_url, self.query["url"]), self.member
            ).items
        )
