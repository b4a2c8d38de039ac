from yolonews.core.background.events import handles

from ..models import Post
from .models import Tag


@handles("TagMoved")
def move(tag: str) -> None:
    Tag.objects.move(tag)
    Post.objects.rerank()


@handles("TagWeighted")
def rerank(tag: str) -> None:
    Post.objects.rerank()
