from yolonews.core.store import fsck
from yolonews.core.text import links

from .models import Post


@fsck.prepares("posts/fsck", "post")
def add_link_forms(subjects: list[fsck.Subject]) -> list[fsck.Subject]:
    urls = Post.objects.stored_urls([int(post_id) for (post_id,) in subjects])
    return [
        (*subject, url, links.canonical(url), links.domain_of(url))
        for subject, url in zip(subjects, urls, strict=True)
    ]
