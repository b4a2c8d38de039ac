from typing import Any

from accounts.http.pages import Request
from posts.comments.extensions import ThreadExtension
from posts.filters import Filters
from posts.models import Post

from .models import Search


class Extension(ThreadExtension):
    def first_page(self, request: Request, post: Post, filters: Filters) -> dict[str, Any]:
        return {"similar": Search.objects.similar_to(post, filters, request.visit.versions)}
