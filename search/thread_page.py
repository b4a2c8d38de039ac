from accounts.http.pages import Request
from posts.comments.extensions import ThreadExtension
from posts.filters import Filters
from posts.lists.rendering import similar_stories
from posts.models import Post
from yolonews.core.caching.frames import Part

from .models import Search


class Extension(ThreadExtension):
    def first_page(self, request: Request, post: Post, filters: Filters) -> dict[str, Part]:
        similar = Search.objects.similar_to(post, filters, request.visit.versions)
        return {"similar": similar_stories(similar)} if similar else {}
