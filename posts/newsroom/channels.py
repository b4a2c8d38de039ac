from django.utils.translation import gettext as _

from accounts.models import User
from boards.access import guards
from yolonews.core.errors import NotFound

from ..models import Kind, Post


@guards("news", is_board=True)
def whoever_works_on_the_article(article_id: int, viewer: User | None) -> None:
    post = Post.objects.get(article_id, viewer, any_state=True)
    if post.kind is not Kind.NEWS or post.is_gone:
        raise NotFound(_("There is no such board."))
    post.require_workshop_access(viewer)
